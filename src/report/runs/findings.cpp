#include "report/runs/findings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "base/units.h"

namespace jouseki::report {
namespace {

std::vector<std::string> with_remedies(const verify::Findings& findings,
                                       const std::string& to_resume) {
  std::vector<std::string> problems = findings.problems;
  if (findings.unfinished) problems[0] += "; go on with: " + to_resume;
  if (const auto& files = findings.replaceable; !files.empty()) {
    problems.back() +=
        fmt::format(".\nTo mend the result, delete {}, and run: {}",
                    files.size() == 1 ? printable(files[0].string())
                                      : fmt::format("these {} segments", with_commas(files.size())),
                    to_resume);
  }
  return problems;
}

}  // namespace

Json findings_json(const verify::Findings& findings, const std::string& to_resume) {
  const bool whole = findings.reach == verify::Findings::Reach::whole;
  const bool ok = whole && findings.problems.empty();
  return {{"ok", ok || !findings.problems.empty() ? Json(ok) : Json()},
          {"variants", findings.variants},
          {"problems", with_remedies(findings, to_resume)},
          {"replaceable",
           std::vector<std::string>(findings.replaceable.begin(), findings.replaceable.end())},
          {"checked", ok ? Json(findings.scope) : Json()},
          {"tasks_checked", findings.tasks_checked},
          {"tasks_total", findings.tasks_total}};
}

std::string findings_text(const verify::Findings& findings, const std::string& to_resume) {
  using Reach = verify::Findings::Reach;
  if (!findings.problems.empty()) {
    // Only a run that has its plan keeps a record, and that run can be resumed.
    const bool can_be_remade =
        findings.recorded && findings.reach == Reach::whole && findings.replaceable.empty();
    return fmt::format("FAILED{}:\n  {}\n{}", findings.reach == Reach::part ? ", in this part" : "",
                       fmt::join(with_remedies(findings, to_resume), "\n  "),
                       can_be_remade
                           ? fmt::format("To compute the result again, move {} away, and run: {}\n",
                                         result::kResultName, to_resume)
                           : "");
  }
  if (findings.reach == Reach::whole) {
    return fmt::format("OK: {}.\n{}\n", counted(findings.variants, "variant"), findings.scope);
  }
  if (findings.reach == Reach::part) {
    return "This part found no fault in its share, which proves nothing of the whole result. The "
           "part that ends last gives the verdict.\n";
  }
  if (findings.tasks_total == 0) return "Not verified: the check stopped before its first task.\n";
  return fmt::format("Not verified: the check stopped with {} of {} done.\n",
                     with_commas(findings.tasks_checked), counted(findings.tasks_total, "task"));
}

}  // namespace jouseki::report
