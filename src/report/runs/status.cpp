#include "report/runs/status.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "base/units.h"
#include "cli/hints.h"
#include "jouseki/count.h"
#include "report/json.h"
#include "report/runs/jobs.h"
#include "result/format.h"
#include "rules/names.h"

namespace jouseki::cli {
namespace {

void print_progress(const run::Status& status, const std::string& rule) {
  fmt::print("{}: {} of {} done, with {} of {}.\n", rule, with_commas(status.tasks_done),
             counted(status.tasks_total, "task"), with_commas(status.variants),
             counted(status.variants_total, status.selection ? "selected variant" : "variant"));
  if (status.parts > 1 && !status.missing_parts.empty()) {
    fmt::print(
        "Of {}, these are missing: {}.\n", counted(status.parts, "part"),
        list_ranges(status.missing_parts, [](std::uint64_t part) { return std::to_string(part); }));
  }
}

void print_outlook(const run::Status& status, const std::string& rule) {
  print_progress(status, rule);
  for (const std::string& damage : status.damaged) {
    fmt::print("{}, and will be computed again.\n", damage);
  }
  for (const std::string& fault : status.faults) fmt::print("{}.\n", fault);
  if (!status.faults.empty()) return;
  if (status.tasks_done == status.tasks_total && status.split) {
    fmt::print("Only {} is left to write.\n", result::kResultName);
  } else if (status.tasks_done == status.tasks_total) {
    fmt::print("Only the assembly is left{}.\n",
               status.tasks_assembled == 0
                   ? ""
                   : ", which has copied " + counted(status.tasks_assembled, "task"));
  } else if (status.stalled_seconds) {
    fmt::print("No task has been finished for {}.\n", format_duration(*status.stalled_seconds));
  } else if (status.seconds_left) {
    fmt::print("At the latest rate, {} variants a second, {} is left.\n",
               with_commas(std::llround(*status.variants_per_second)),
               format_duration(*status.seconds_left));
  }
  if (status.running) {
    fmt::print("A job has been running for {}, on {} of {}.\n", format_duration(status.seconds),
               counted(status.ranks, "rank"), counted(status.threads, "thread"));
  } else {
    fmt::print(
        "No job is running. To go on: {}\n",
        resume_command(status.result.parent_path(),
                       status.jobs.empty() ? "jouseki" : status.jobs.back().invocation.launcher));
  }
}

void print_result(const run::Status& status, const std::string& rule) {
  const bool agrees = !status.selection && status.variants == count_variants(status.rule);
  fmt::print("{} has {}{}.\n", agrees ? rule : "This file from " + rule,
             counted(status.variants, "variant"),
             agrees ? ", which agrees with the closed form" : "");
  if (status.selection) fmt::print("Selection: {}\n", printable(*status.selection));
  fmt::print("Result: {} ({}{})\n", printable(status.result.string()),
             format_bytes(static_cast<double>(file_size(status.result))),
             status.counts_only ? ", counts only"
             : status.split     ? ", and " + counted(status.tasks_total, "segment") + " beside it"
                                : "");
  const auto ratings = status.result.parent_path() / result::kRatingsName;
  if (status.result.filename() == result::kResultName && exists(ratings)) {
    fmt::print("Ratings: {}\n", printable(ratings.string()));
  }
}

}  // namespace

void print_status_json(const run::Status& status) {
  const auto or_null = [](const std::optional<double>& value) {
    return value ? Json(*value) : Json();
  };
  std::vector<std::string> damaged = status.damaged;
  damaged.insert(damaged.end(), status.faults.begin(), status.faults.end());
  print_json({{"rule", status.rule.to_string()},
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
              {"tasks_assembled", status.tasks_assembled},
              {"damaged", damaged},
              {"jobs", jobs_as_json(status.jobs)}});
}

void print_outcome(const run::Status& status, std::string_view typed_rule) {
  (status.complete ? print_result : print_progress)(status,
                                                    rules::with_title(typed_rule, status.rule));
  fmt::print("Time: {} on {} of {}\n", format_duration(status.seconds),
             counted(status.ranks, "rank"), counted(status.threads, "thread"));
}

void print_status(const run::Status& status) {
  (status.complete ? print_result : print_outlook)(status, status.rule.to_string());
  if (status.data_unread) {
    fmt::print(
        "The result is large, so only its headers were read. 'verify --quick' reads it all.\n");
  }
  fmt::print("{}", jobs_as_tables(status.jobs));
}

}  // namespace jouseki::cli
