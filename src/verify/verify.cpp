#include "verify/verify.h"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "base/progress.h"
#include "base/units.h"
#include "run/checkpoint/folder.h"
#include "run/finished.h"
#include "run/jobs/time_limit.h"
#include "run/slices.h"
#include "verify/record.h"
#include "verify/tables.h"

namespace jouseki::verify {
namespace {

std::string scope_of(const result::Reader& result, bool quick) {
  if (Recount::is_needed(result)) {
    return std::string("The counts and the tally agree with the closed forms. ") +
           (quick ? "Gaps and threats have none, and were not checked."
                  : "A second walk of the rule gives the same tally.");
  }
  if (!result.tallied().empty()) return "The counts and the tally agree with the closed forms.";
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

class Verification {
 public:
  Verification(cluster::Team& team, const Options& options, const run::RunFolder& folder)
      : team_(team),
        options_(options),
        limit_(options.time_limit, team.stop()),
        record_(options.run, options.quick, options.part.count,
                options.part.count > 1 || options.time_limit) {
    findings_.folder = folder.path();
  }

  Findings run(const run::Planner& planner) {
    try {
      const std::optional<result::Reader> result = check_file(planner);
      if (findings_.problems.empty()) {
        check_positions(*result);
      } else if (const run::RunFolder folder(findings_.folder); plans_a_split(folder)) {
        findings_.replaceable = {folder.result()};
      }
      record_.check_unchanged();
      if (findings_.reach == Findings::Reach::whole) record_.conclude(findings_.problems);
    } catch (const Stopped&) {
      findings_.reach = Findings::Reach::stopped;
      record_.save();
    }
    findings_.recorded = record_.is_kept();
    return findings_;
  }

 private:
  // Everything in the result file but its positions. Every job checks this, as it takes little time
  // and the tasks rely on it. Returns the result unless it cannot be opened.
  std::optional<result::Reader> check_file(const run::Planner& planner) {
    std::optional<result::Reader> result;
    try {
      result.emplace(options_.run, result::Segments::unchecked);
      findings_.variants = result->variants();
      findings_.scope = scope_of(*result, options_.quick);
      findings_.problems = problems_in_tables(*result, options_.quick, team_.stop());
      if (findings_.problems.empty())
        run::check_result_file(*result, run::CheckLevel::headers, planner);
    } catch (const InputError& error) {
      if (!result) throw;
      findings_.problems.emplace_back(error.what());
    } catch (const Error& error) {
      findings_.problems.emplace_back(error.what());
    }
    return result;
  }

  // A part reports on its own share, unless it is the last to finish.
  void check_positions(const result::Reader& result) {
    const Inspection inspection(result, options_.quick, team_.stop());
    const std::uint64_t tasks = findings_.tasks_total = inspection.size();
    const std::uint64_t first = run::share_start(tasks, options_.part.index, options_.part.count);
    const std::uint64_t last =
        run::share_start(tasks, options_.part.index + 1, options_.part.count);
    complete(inspection, first, last);

    const Stretches stretches = record_.stretches(tasks);
    findings_.tasks_checked = stretches.size();
    const bool whole = stretches.size() == tasks;
    findings_.reach = whole ? Findings::Reach::whole : Findings::Reach::part;
    PositionProblems found =
        inspection.problems_in(stretches, whole ? 0 : first, whole ? tasks : last);
    findings_.problems = std::move(found.problems);
    findings_.replaceable = std::move(found.damaged_segments);
    if (!findings_.replaceable.empty()) findings_.folder = result.split()->folder();
  }

  // Does those of tasks [first, last) that the record lacks, and saves them there.
  void complete(const Inspection& inspection, std::uint64_t first, std::uint64_t last) {
    const Stretches known = record_.stretches(inspection.size());
    findings_.tasks_checked = known.size();
    std::vector<std::uint64_t> missing;
    for (std::uint64_t task = first; task < last; ++task) {
      if (!known.contains(task)) missing.push_back(task);
    }
    const std::uint64_t done = last - first - missing.size();
    if (done > 0) {
      say(fmt::format("Resuming an unfinished check, in which earlier jobs did {} of {}.",
                      with_commas(done), counted(last - first, "task")));
    }

    Progress progress("Verifying", done, last - first);
    const auto on_stretch = [&](std::uint64_t task, Stretch stretch) {
      record_.add(task, std::move(stretch));
      ++findings_.tasks_checked;
      progress.advance();
      limit_.made_progress();
    };
    inspection.deal(team_, missing, on_stretch, [&] {
      progress.show();
      record_.keep_up();
    });
    record_.save();
  }

  cluster::Team& team_;
  const Options& options_;
  run::TimeLimit limit_;
  Record record_;
  Findings findings_;
};

}  // namespace

Findings lead_verification(cluster::Team& team, const Options& options,
                           const run::Planner& planner) {
  const run::RunFolder folder = run::RunFolder::of(options.run);
  if (!folder.has_result() && folder.plan()) {
    Findings findings;
    findings.folder = folder.path();
    findings.unfinished = true;
    findings.problems = {"the run is not finished"};
    return findings;
  }
  result::find_result(options.run);  // A wrong path should not be blamed on the record.
  return Verification(team, options, folder).run(planner);
}

}  // namespace jouseki::verify
