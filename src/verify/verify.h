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

namespace jouseki::verify {

struct Findings {
  std::uint64_t variants = 0;  // that the file says it has
  bool unfinished = false;     // There is a run, but no result yet.
  std::vector<std::string> problems;
  std::string scope;  // what having no problems shows for this kind of file, and what it does not
};

// For the leader. If `quick`, it checks the tables, but of positions only their checksums. Throws
// InputError if `run` is not a run or a result at all.
Findings lead_verification(cluster::Team& team, const std::filesystem::path& run, bool quick);

// For every other rank.
void serve_verification(cluster::Team& team);

}  // namespace jouseki::verify
