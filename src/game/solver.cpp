#include "game/solver.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace jouseki::game {
namespace {

using protocol::Action, protocol::Colour;

// Turns a range for the holder of Black into one for the holder of `colour`, or back.
Range seen_by(Colour colour, Range range) { return colour == Colour::black ? range : -range; }

}  // namespace

Range Solver::range(const Node& state) {
  if (machine_.finished(state)) return verdicts_.of(state.key);
  if (!machine_.allows(state, Action::place)) return best_step(state);
  const auto [entry, is_new] = placings_[state.declared].try_emplace(state.key);
  Range& found = entry->second;  // A reference outlasts a rehash, and an iterator does not.
  if (is_new) found = best_step(state);
  return found;
}

Range Solver::best_step(const Node& state) {
  const Colour actor = machine_.to_act(state);
  Range best = machine_.allows(state, Action::offer) ? offer_range(state) : kLoss;
  for_each_step(state, [&](const Node& next) {
    if (best.low == 1) return;
    const Range after = range(next);
    best = better_of(best, seen_by(actor, next.black == state.black ? after : -after));
  });
  return seen_by(actor, best);
}

Range Solver::offer_range(const Node& state) {
  const auto [entry, is_new] = offers_.try_emplace(state.key);
  if (is_new) entry->second = tally(state);
  const int stones = machine_.stones_to_offer(state);
  return {entry->second.low.nth_best(stones), entry->second.high.nth_best(stones)};
}

Solver::Tallies Solver::tally(const Node& state) const {
  const bool by_board = machine_.sameness() == protocol::Sameness::board;
  std::vector<std::pair<Key, Range>> stones;  // each with its class
  for (const auto [point, variant] : machine_.results(state)) {
    stones.emplace_back(by_board ? variant : machine_.identity(state.position.after(point)),
                        seen_by(machine_.to_act(state), verdicts_.of(variant)));
  }
  if (!by_board) std::ranges::sort(stones, {}, &std::pair<Key, Range>::first);

  Tallies tallies;
  for (auto stone = stones.begin(); stone != stones.end();) {
    Range best = kLoss;
    for (const Key kind = stone->first; stone != stones.end() && stone->first == kind; ++stone) {
      best = better_of(best, stone->second);
    }
    tallies.low.add(best.low);
    tallies.high.add(best.high);
  }
  return tallies;
}

}  // namespace jouseki::game
