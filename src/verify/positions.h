// The check of all a result's positions, in tasks that the ranks share.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cluster/team.h"
#include "result/reader.h"

namespace jouseki::verify {

struct PositionProblems {
  // Of a split result, one for each damaged segment. Otherwise the first few of each ending.
  std::vector<std::string> problems;
  std::vector<std::filesystem::path> damaged_segments;
};

// For the leader. If `quick`, it tests only checksums. Throws InputError if a rank sees another
// file.
PositionProblems check_positions(cluster::Team& team, const result::Reader& result, bool quick);

// For every other rank.
void serve_verification(cluster::Team& team);

}  // namespace jouseki::verify
