// How many of some scores have each effort.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <vector>

#include "scores/score.h"

namespace jouseki::scores {

struct EffortCount {
  Effort effort;
  std::uint64_t scores;
};

class EffortTally {
 public:
  void add(Effort effort) {
    auto found = std::ranges::find(counts_, effort, &EffortCount::effort);
    if (found == counts_.end()) {
      const auto depth = [](const EffortCount& count) { return count.effort.depth(); };
      found =
          counts_.insert(std::ranges::upper_bound(counts_, effort.depth(), {}, depth), {effort, 0});
    }
    ++found->scores;
    ++total_;
  }

  // From the least effort to the most.
  const std::vector<EffortCount>& counts() const { return counts_; }
  std::uint64_t total() const { return total_; }
  // The effort of the middle score. Requires a score.
  Effort median() const {
    assert(total_ > 0);
    auto count = counts_.begin();
    for (std::uint64_t before = total_ / 2; before >= count->scores; ++count)
      before -= count->scores;
    return count->effort;
  }

 private:
  std::vector<EffortCount> counts_;
  std::uint64_t total_ = 0;
};

}  // namespace jouseki::scores
