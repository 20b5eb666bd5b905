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
  const bool ok = findings.problems.empty();
  return {{"ok", ok},
          {"variants", findings.variants},
          {"problems", with_remedies(findings, to_resume)},
          {"replaceable",
           std::vector<std::string>(findings.replaceable.begin(), findings.replaceable.end())},
          {"checked", ok ? Json(findings.scope) : Json()}};
}

std::string findings_text(const verify::Findings& findings, const std::string& to_resume) {
  if (findings.problems.empty()) {
    return fmt::format("OK: {}.\n{}\n", counted(findings.variants, "variant"), findings.scope);
  }
  return fmt::format("FAILED:\n  {}\n", fmt::join(with_remedies(findings, to_resume), "\n  "));
}

}  // namespace jouseki::report
