// Proves that a result holds each variant exactly once.
//
// Each row is a canonical variant of its ending. The rows strictly ascend, so no two are the same.
// There are as many as the closed form gives, so none is missing.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "cluster/team.h"
#include "run/planner.h"
#include "verify/positions.h"

namespace jouseki::verify {

struct Findings {
  std::uint64_t variants = 0;  // that the file says it has
  bool unfinished = false;     // There is a run, but no result yet.
  std::vector<std::string> problems;
  std::string scope;  // what having no problems shows for this kind of file, and what it does not
  // Damaged files of a split run, which a resume in `folder` writes again once they are deleted.
  std::vector<std::filesystem::path> replaceable;
  std::filesystem::path folder;
};

// For the leader, while the other ranks are in serve_verification(). If `quick`, it checks the
// tables, but of positions only their checksums. Throws InputError if `run` is not a run or a
// result at all, or if a rank sees another file.
Findings lead_verification(cluster::Team& team, const std::filesystem::path& run, bool quick,
                           const run::Planner& planner);

}  // namespace jouseki::verify
