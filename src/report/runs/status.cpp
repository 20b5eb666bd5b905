#include "report/runs/status.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "base/units.h"
#include "jouseki/count.h"
#include "report/runs/checks.h"
#include "report/runs/jobs.h"
#include "result/format.h"
#include "rules/names.h"

namespace jouseki::report {
namespace {

std::string progress_of(const run::Status& status, const std::string& rule) {
  std::string text = fmt::format(
      "{}: {} of {} done, with {} of {}.\n", rule, with_commas(status.tasks_done),
      counted(status.tasks_total, "task"), with_commas(status.variants),
      counted(status.variants_total, status.selection ? "selected variant" : "variant"));
  if (status.parts > 1 && !status.missing_parts.empty()) {
    text += fmt::format(
        "Of {}, these are missing: {}.\n", counted(status.parts, "part"),
        list_ranges(status.missing_parts, [](std::uint64_t part) { return std::to_string(part); }));
  }
  return text;
}

std::string what_is_left(const run::Status& status) {
  if (status.tasks_done == status.tasks_total) {
    if (status.split) return fmt::format("Only {} is left to write.\n", result::kResultName);
    return "Only the assembly is left.\n";
  }
  if (status.stalled_seconds) {
    return fmt::format("No task has been finished for {}.\n",
                       format_duration(*status.stalled_seconds));
  }
  if (!status.seconds_left || !status.variants_per_second) return "";
  return fmt::format("At the latest rate, {} variants a second, {} is left.\n",
                     with_commas(std::llround(*status.variants_per_second)),
                     format_duration(*status.seconds_left));
}

std::string ranks_of(const run::Status& status) {
  return counted(status.ranks, "rank") + " of " + counted(status.threads, "thread");
}

std::string outlook_of(const run::Status& status, const std::string& to_go_on) {
  std::string text = progress_of(status, status.rule.to_string());
  for (const std::string& damage : status.damaged)
    text += damage + ", and will be computed again.\n";
  for (const std::string& fault : status.faults) text += fault + ".\n";
  if (!status.faults.empty()) return text;
  return text + what_is_left(status) +
         (status.running ? fmt::format("A job has been running for {}, on {}.\n",
                                       format_duration(status.seconds), ranks_of(status))
                         : fmt::format("No job is running. To go on: {}\n", to_go_on));
}

// What follows the size of the result file.
std::string contents_of(const run::Status& status) {
  if (!status.by.empty()) return ", a tally by " + to_string(status.by);
  if (status.counts_only) return ", counts only";
  return status.split ? ", and " + counted(status.tasks_total, "segment") + " beside it" : "";
}

std::string result_of(const run::Status& status, const std::string& rule) {
  const bool agrees = !status.selection && status.variants == count_variants(status.rule);
  std::string text = fmt::format("{} has {}{}.\n", agrees ? rule : "This file from " + rule,
                                 counted(status.variants, "variant"),
                                 agrees ? ", which agrees with the closed form" : "");
  if (status.selection) text += fmt::format("Selection: {}\n", printable(*status.selection));
  text +=
      fmt::format("Result: {} ({}{})\n", printable(status.result.string()),
                  format_bytes(static_cast<double>(file_size(status.result))), contents_of(status));
  const auto table = status.result.parent_path() / result::kRatingsName;
  if (status.result.filename() == result::kResultName && exists(table)) {
    text += fmt::format("Ratings: {}\n", printable(table.string()));
  }
  return text;
}

}  // namespace

Json status_json(const run::Status& status) {
  const auto or_null = [](const std::optional<double>& value) {
    return value ? Json(*value) : Json();
  };
  std::vector<std::string> damaged = status.damaged;
  damaged.insert(damaged.end(), status.faults.begin(), status.faults.end());
  return {{"rule", status.rule.to_string()},
          {"board", status.rule.board().size()},
          {"complete", status.complete},
          {"variants", status.variants},
          {"variants_total", status.variants_total},
          {"selection", status.selection ? Json(*status.selection) : Json()},
          {"tasks_done", status.tasks_done},
          {"tasks_total", status.tasks_total},
          {"ranks", status.ranks},
          {"threads", status.threads},
          {"seconds", std::round(status.seconds * 1000) / 1000},
          {"running", status.running},
          {"variants_per_second", or_null(status.variants_per_second)},
          {"seconds_left", or_null(status.seconds_left)},
          {"parts", status.parts},
          {"missing_parts", status.missing_parts},
          {"result", status.complete ? Json(status.result.string()) : Json()},
          {"split", status.split},
          {"damaged", damaged},
          {"jobs", jobs_as_json(status.jobs)}};
}

std::string status_text(const run::Status& status, const verify::History& history,
                        const NextCommands& next) {
  std::string text = status.complete ? result_of(status, status.rule.to_string())
                                     : outlook_of(status, next.to_go_on);
  if (status.data_unread) {
    text += fmt::format("The result is large, so only its headers were read. '{}' reads it all.\n",
                        next.to_read_all);
  }
  if (status.complete) text += checks_text(history);
  return text + jobs_as_tables(status.jobs);
}

std::string job_summary(const run::Status& status, std::string_view typed_rule) {
  const std::string rule = rules::with_title(typed_rule, status.rule);
  return (status.complete ? result_of(status, rule) : progress_of(status, rule)) +
         fmt::format("Time: {} on {}\n", format_duration(status.seconds), ranks_of(status));
}

}  // namespace jouseki::report
