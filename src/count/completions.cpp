#include "count/completions.h"

#include <algorithm>

namespace jouseki::counting {

Completions::Completions(const Ending& ending, const Layout& given)
    : given_(given), free_(stones_after(ending.moves())) {
  for (const int colour : {0, 1}) free_[colour] -= given[colour].size();
  assert(free_[0] >= 0 && free_[1] >= 0);

  Points passed = given[0] | given[1];
  ByColour<int> moves_within{};
  ByColour<int> due{};
  for (int side = 1; side <= ending.board().size(); side += 2) {
    for (int move = 0; move < ending.moves(); ++move) {
      if (ending.squares()[move] == side) ++moves_within[move % 2];
    }
    const Points square = central_square(ending.board(), side);
    const ByColour<int> due_before = due;
    for (const int colour : {0, 1}) {
      due[colour] = std::max(due[colour], moves_within[colour] - (given[colour] & square).size());
    }
    if (due == due_before) continue;
    zones_.push_back({square - passed, due});
    passed |= square;
  }
}

std::uint64_t Completions::count(const Points& room, const Group& group) const {
  if (!((given_[0] | given_[1]) - room).empty()) return 0;
  WaysToFill ways = kNothingFilled;
  for (const Zone& zone : zones_) ways = fill(ways, zone, room, group);
  return ways[free_[0]][free_[1]];
}

WaysToFill Completions::fill(WaysToFill ways, const Zone& zone, const Points& room,
                             const Group& group) const {
  // No colour has the stones for a cycle of eight.
  for (int length = 1; length <= std::min(group.size(), kMaxOfAColour); length *= 2) {
    const int points = (zone.empty & room & group.in_cycles_of(length)).size();
    ways = with_cycles(ways, points / length, length, free_);
  }
  for (int b = 0; b <= free_[0]; ++b) {
    for (int w = 0; w <= free_[1]; ++w) {
      if (b < zone.due[0] || w < zone.due[1]) ways[b][w] = 0;
    }
  }
  return ways;
}

}  // namespace jouseki::counting
