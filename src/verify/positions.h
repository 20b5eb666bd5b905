// The check of all a result's positions, or of its tally, in tasks that the ranks share.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "cluster/team.h"
#include "result/reader.h"
#include "verify/recount.h"
#include "verify/stretch.h"

namespace jouseki::verify {

struct PositionProblems {
  // Of a split result, one for each damaged segment. Otherwise the first few of each ending.
  std::vector<std::string> problems;
  std::vector<std::filesystem::path> damaged_segments;
};

// The positions of a result, divided into tasks. Every rank of every job makes the same one. A
// result without positions has the tasks of a Recount, or none.
class Inspection {
 public:
  struct Task {
    int moves;
    std::uint64_t first;
    std::uint64_t last;
    const result::SegmentId* segment;  // that has all its rows, if the result is split
  };

  // If `quick`, it tests only checksums. Requires a result whose tables are right.
  Inspection(const result::Reader& result, bool quick, const StopFlag& stop);

  std::uint64_t size() const { return recount_ ? recount_->tasks() : tasks_.size(); }

  // Does one task on this rank.
  cluster::TaskResult run(std::uint64_t task) const;
  // For the leader: has the team do these tasks. Throws InputError if a rank sees another file, and
  // Stopped.
  void deal(cluster::Team& team, std::span<const std::uint64_t> tasks,
            const std::function<void(std::uint64_t task, Stretch)>& on_stretch,
            const std::function<void()>& on_tick) const;

  // The problems in tasks [first, last) and where they join. Requires a stretch for each.
  PositionProblems problems_in(const Stretches& stretches, std::uint64_t first,
                               std::uint64_t last) const;

 private:
  void divide(const Ending& ending);

  const result::Reader& result_;
  bool quick_;
  const StopFlag& stop_;
  std::map<int, StretchCheck> checks_;
  std::vector<Task> tasks_;
  std::optional<Recount> recount_;
};

// For every other rank.
void serve_verification(cluster::Team& team);

}  // namespace jouseki::verify
