#include "report/runs/checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/stopwatch.h"
#include "base/text.h"
#include "base/units.h"

namespace jouseki::report {
namespace {

std::string line_of(const verify::Check& check) {
  std::string text = check.quick ? "A quick check, of checksums only," : "A full check";
  if (check.finished_ms) {
    const std::uint64_t age_ms = now_ms() - std::min(now_ms(), *check.finished_ms);
    text += fmt::format(" {} {} ago", check.problem ? "FAILED" : "passed",
                        format_duration(static_cast<double>(age_ms) / 1000));
  } else {
    text += fmt::format(" is unfinished, with {} of {} done", with_commas(check.tasks_checked),
                        counted(check.tasks_total, "task"));
    if (check.problem) text += ", and has FAILED";
  }
  if (check.problem) text += ": " + printable(*check.problem);
  if (check.parts > 1 && !check.missing_parts.empty()) {
    text += fmt::format(
        ". Of its {}, these are missing: {}", counted(check.parts, "part"),
        list_ranges(check.missing_parts, [](std::uint64_t part) { return std::to_string(part); }));
  }
  return text + '.';
}

}  // namespace

Json checks_json(const verify::History& history) {
  Json checks = Json::array();
  for (const verify::Check& check : history.checks) {
    checks.push_back({{"quick", check.quick},
                      {"finished_ms", check.finished_ms ? Json(*check.finished_ms) : Json()},
                      {"problem", check.problem ? Json(*check.problem) : Json()},
                      {"tasks_checked", check.tasks_checked},
                      {"tasks_total", check.tasks_total},
                      {"parts", check.parts},
                      {"missing_parts", check.missing_parts}});
  }
  return {{"verified", history.verified()}, {"checks", checks}};
}

std::string checks_text(const verify::History& history) {
  std::string text = history.verified() ? "Verified: yes." : "Verified: no.";
  if (history.checks.empty() && history.outdated) {
    text += " The files have been changed, moved or copied since their last check.";
  }
  for (const verify::Check& check : history.checks) text += ' ' + line_of(check);
  return text + '\n';
}

}  // namespace jouseki::report
