#include "rows/match_sampler.h"

#include <algorithm>
#include <span>
#include <utility>

namespace jouseki::rows {
namespace {

using counting::Pattern, counting::Points, counting::StoneSets;

// A variant that has an image of each position can be turned so that the first lies as it was
// given. The others may then lie in any way.
std::vector<StoneSets> given_stones(std::span<const Position> positions, int moves) {
  if (positions.empty()) return {StoneSets()};
  std::vector<StoneSets> choices = {counting::images_of(positions.front()).front()};
  for (const Position& position : positions.subspan(1)) {
    for (const StoneSets& before : std::exchange(choices, {})) {
      for (const StoneSets& turned : counting::images_of(position)) {
        if (const auto both = counting::merged(before, turned, moves)) choices.push_back(*both);
      }
    }
  }
  return choices;
}

// Those in the ending's widest square. If no stones fix the orientation, one window serves for all
// its images.
std::vector<Points> windows_in(const Ending& ending, const Pattern& pattern, bool oriented) {
  const Board board = ending.board();
  const int widest = std::ranges::max(ending.squares());
  const int span = std::min(pattern.span.value_or(widest), widest);
  const int first = (board.size() - widest) / 2;
  const int last = first + widest - span;
  std::vector<Points> all;
  for (int bottom = first; bottom <= last; ++bottom) {
    for (int left = first; left <= last; ++left) {
      if (!oriented && (left > bottom || 2 * bottom > first + last)) continue;
      all.push_back(counting::columns(board, left, left + span) &
                    counting::rows(board, bottom, bottom + span));
    }
  }
  return all;
}

}  // namespace

void MatchSampler::add(const Ending& ending, const Pattern& pattern, const Position& hold) {
  const std::optional<Ending> narrow = counting::narrowed(ending, pattern);
  if (!narrow) return;
  std::vector<Position> held = pattern.through;
  if (hold.size() > 0) held.push_back(hold);
  const std::vector<Points> windows = windows_in(*narrow, pattern, !held.empty());
  for (const StoneSets& given : given_stones(held, ending.moves())) {
    const counting::Completions completions(*narrow, given);
    for (const Points& window : windows) {
      const std::uint64_t size = completions.count(window);
      if (size > 0) boxes_.push_back({completions, window, positions(), positions() + size});
    }
  }
}

Key MatchSampler::draw(SplitMix64& random) const {
  assert(positions() > 0);
  for (;;) {
    const std::uint64_t number = random.below(positions());
    const Box& box = *std::ranges::upper_bound(boxes_, number, {}, &Box::last);
    const Position position = box.completions.at(box.window, number - box.first);
    if (random.below(occurrences(position)) == 0) return position.key();
  }
}

// An ending has all of a position's images or none, so the squares need no check.
std::uint64_t MatchSampler::occurrences(const Position& position) const {
  std::uint64_t times = 0;
  for (const StoneSets& stones : counting::images_of(position)) {
    const Points taken = stones[0] | stones[1];
    times += std::ranges::count_if(boxes_, [&](const Box& box) {
      const StoneSets& given = box.completions.given();
      return ((taken - box.window) | (given[0] - stones[0]) | (given[1] - stones[1])).empty() &&
             box.completions.moves() == position.size();
    });
  }
  return times;
}

}  // namespace jouseki::rows
