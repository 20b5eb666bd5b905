// Proves that a result holds each variant exactly once.
//
// Each row is a canonical variant of its ending. The rows strictly ascend, so no two are the same.
// There are as many as the closed form gives, so none is missing.
//
// The proof can be shared among jobs, one after another or side by side. Each adds its stretches of
// rows to the record, and the job that finds them all there joins them and gives the verdict.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cluster/team.h"
#include "run/jobs/job.h"
#include "run/planner.h"
#include "verify/positions.h"

namespace jouseki::verify {

struct Options {
  std::filesystem::path run;  // a run's folder, a result file or an export
  bool quick = false;         // whether to test only the checksums of the positions
  run::Part part{};
  std::optional<double> time_limit{};  // seconds from now
};

struct Findings {
  // How far the job got. Having no problems is a proof only of the whole.
  enum class Reach : std::uint8_t { whole, part, stopped };

  Reach reach = Reach::whole;
  bool recorded = false;            // whether a later job can go on from this one
  std::uint64_t tasks_checked = 0;  // by all the jobs of this check
  std::uint64_t tasks_total = 0;
  std::uint64_t variants = 0;  // that the file says it has
  bool unfinished = false;     // There is a run, but no result yet.
  std::vector<std::string> problems;
  std::string scope;  // what having no problems shows for this kind of file, and what it does not
  // Damaged files of a split run, which a resume in `folder` writes again once they are deleted.
  std::vector<std::filesystem::path> replaceable;
  std::filesystem::path folder;
};

// For the leader, while the other ranks are in serve_verification(). Throws InputError if there is
// no run or result at all, if a rank sees another file, or if a part or a time limit is asked for
// where no record can be kept.
Findings lead_verification(cluster::Team& team, const Options& options,
                           const run::Planner& planner);

}  // namespace jouseki::verify
