#include "verify/verify.h"

#include <optional>

#include "run/checkpoint/folder.h"
#include "run/finished.h"
#include "verify/tables.h"

namespace jouseki::verify {
namespace {

std::string scope_of(const result::Reader& result, bool quick) {
  if (!result.has_positions() && !result.selection()) {
    return "This run only counted, so there are no rows to check. Its prefixes are canonical and "
           "ascend, each has the count that the closed form gives, and none is missing.";
  }
  if (quick) {
    return "Every checksum holds and the tables agree. The rows themselves were not checked.";
  }
  if (!result.selection()) {
    return "Every row is legal and canonical, the rows strictly ascend, and the prefix counts and "
           "the closed form agree with them. So the file holds each variant exactly once.";
  }
  return "Every row is legal and canonical, has the right number, and comes after the one before. "
         "This is a subset, so completeness was not checked.";
}

// Then the result file can be written again from the plan alone.
bool plans_a_split(const run::RunFolder& folder) {
  try {
    const auto plan = folder.plan();
    return plan && plan->split;
  } catch (const Error&) {
    return false;
  }
}

// Everything in the result file but its positions. Returns the result unless it cannot be opened.
std::optional<result::Reader> check_file(const std::filesystem::path& run, bool quick,
                                         const run::Planner& planner, const StopFlag& stop,
                                         Findings& findings) {
  std::optional<result::Reader> result;
  try {
    result.emplace(run, result::Segments::unchecked);
    findings.variants = result->variants();
    findings.scope = scope_of(*result, quick);
    findings.problems = problems_in_tables(*result, quick, stop);
    if (findings.problems.empty())
      run::check_result_file(*result, run::CheckLevel::headers, planner);
  } catch (const InputError& error) {
    if (!result) throw;
    findings.problems.emplace_back(error.what());
  } catch (const Error& error) {
    findings.problems.emplace_back(error.what());
  }
  return result;
}

}  // namespace

Findings lead_verification(cluster::Team& team, const std::filesystem::path& run, bool quick,
                           const run::Planner& planner) {
  const run::RunFolder folder = run::RunFolder::around(run).value_or(run::RunFolder(run));
  Findings findings;
  findings.folder = folder.path();
  if (!folder.has_result() && folder.plan()) {
    findings.unfinished = true;
    findings.problems = {"the run is not finished"};
    return findings;
  }
  const std::optional<result::Reader> result =
      check_file(run, quick, planner, team.stop(), findings);
  if (!findings.problems.empty()) {
    if (plans_a_split(folder)) findings.replaceable = {folder.result()};
    return findings;
  }
  if (result->has_positions() || result->selection()) {
    PositionProblems found = check_positions(team, *result, quick);
    findings.problems = std::move(found.problems);
    findings.replaceable = std::move(found.damaged_segments);
    if (!findings.replaceable.empty()) {
      findings.folder = result->split()->folder();
    }
  }
  return findings;
}

}  // namespace jouseki::verify
