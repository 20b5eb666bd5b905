#include "count/completions.h"

#include <algorithm>

namespace jouseki::counting {
namespace {

// Moves some of the open points to `stones`. Each index below the number of such choices gives a
// different one, by the combinatorial number system.
void take_points(Points& open, int how_many, std::uint64_t index, Points& stones) {
  for (int k = how_many; k > 0; --k) {
    const auto choices = [&](const auto& binomials) { return binomials[k]; };
    const auto below = std::ranges::upper_bound(kBinomials, index, {}, choices) - 1;
    index -= choices(*below);
    const Points& point = Points::of(open.nth(static_cast<int>(below - kBinomials.begin())));
    stones |= point;
    open -= point;
  }
}

// The stones of each colour in a zone of so many points, given those in it and inside it. It takes
// from `index` the placings that have other numbers of stones there and come earlier.
ByColour<int> stones_in_zone(int points, const WaysToFill& inside, ByColour<int> stones,
                             std::uint64_t& index) {
  for (ByColour<int> here{};;) {
    assert(here[0] <= stones[0]);
    const std::uint64_t placings =
        inside[stones[0] - here[0]][stones[1] - here[1]] * colourings(points, here[0], here[1]);
    if (index < placings) return here;
    index -= placings;
    here =
        here[1] < stones[1] ? ByColour<int>{here[0], here[1] + 1} : ByColour<int>{here[0] + 1, 0};
  }
}

}  // namespace

Completions::Completions(const Ending& ending, const StoneSets& given)
    : board_(ending.board()), moves_(ending.moves()), given_(given), free_(stones_after(moves_)) {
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

Position Completions::at(const Points& room, std::uint64_t index) const {
  assert(index < count(room));
  std::vector<WaysToFill> inside = {kNothingFilled};  // each zone
  while (inside.size() < zones_.size()) {
    inside.push_back(fill(inside.back(), zones_[inside.size() - 1], room, identity()));
  }

  StoneSets stones = given_;
  ByColour<int> left = free_;
  for (auto zone = zones_.size(); zone-- > 0;) {
    Points open = zones_[zone].empty & room;
    const ByColour<int> here = stones_in_zone(open.size(), inside[zone], left, index);
    for (const int colour : {0, 1}) {
      const std::uint64_t choices = kBinomials[open.size()][here[colour]];
      take_points(open, here[colour], index % choices, stones[colour]);
      index /= choices;
      left[colour] -= here[colour];
    }
  }

  Position position(board_);
  for (int move = 0; move < moves_; ++move) position.play(stones[move % 2].take_first());
  return position;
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
