// The value of any state for one player, by plain minimax that tries every point and every offer.
// It takes the legal steps from the state machine, and shares nothing with the tree or the solver.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "protocol/machine.h"
#include "scores/table.h"

namespace jouseki::game {

// What a variant counts as for whoever holds a colour, in words or in points.
using LeafValue = std::function<int(Key, protocol::Colour)>;

// With each score moved by `shift` in that player's favour. A missing one goes all the way.
inline LeafValue values_by(const scores::Table& scores, int shift = 0, int missing = 0) {
  return [=, &scores](Key variant, protocol::Colour colour) {
    const auto score = scores.find(variant);
    if (!score) return missing;
    const int points = (colour == protocol::Colour::black ? score->value : -score->value) + shift;
    return points > scores::kDefaultMargin ? 1 : points < -scores::kDefaultMargin ? -1 : 0;
  };
}

// The same in points.
inline LeafValue points_by(const scores::Table& scores, int shift, int missing) {
  return [=, &scores](Key variant, protocol::Colour colour) {
    const auto score = scores.find(variant);
    if (!score) return missing;
    return (colour == protocol::Colour::black ? score->value : -score->value) + shift;
  };
}

class NaiveSolver {
  using Action = protocol::Action;
  using State = protocol::State;

 public:
  static constexpr int kMost = std::numeric_limits<int>::max();

  // With `one_truth`, a player who may swap has at least zero.
  NaiveSolver(protocol::Machine machine, protocol::Player player, LeafValue leaf_value,
              bool one_truth = false)
      : machine_(std::move(machine)),
        player_(player),
        leaf_value_(std::move(leaf_value)),
        one_truth_(one_truth) {}

  const protocol::Machine& machine() const { return machine_; }

  int value(const State& state) {
    if (machine_.finished(state))
      return leaf_value_(state.position.key(), state.colour_of(player_));
    if (state.picking) return search(state);
    const std::tuple id(state.position.key(), state.stage, state.declared, state.black);
    if (!values_.contains(id)) values_[id] = search(state);
    return values_[id];
  }

  // After the offer that is best for whoever makes it.
  int value_of_offering(const State& state) const {
    std::vector<Offered> stones;
    for (const auto& [point, key] : machine_.results(state)) {
      stones.push_back({machine_.identity(state.position.after(point)),
                        sign(state) * leaf_value_(key, state.colour_of(player_))});
    }
    std::ranges::sort(stones, {}, &Offered::kind);
    return sign(state) * best_offer(stones, machine_.stones_to_offer(state), kMost, -kMost);
  }

  // Every legal one but the offers.
  std::vector<protocol::Step> steps(const State& state) const {
    std::vector<protocol::Step> found;
    for (const Action action : machine_.actions(state)) {
      if (action == Action::swap || action == Action::keep) found.push_back({action});
      if (action == Action::place || action == Action::pick) {
        for (const Point point :
             state.picking ? state.offered_points() : machine_.free_points(state))
          found.push_back({action, point});
      }
      for (int n = action == Action::declare ? machine_.most_to_declare(state) : 0; n > 0; --n) {
        found.push_back({.action = action, .number = n});
      }
    }
    return found;
  }

 private:
  struct Offered {
    Key kind;
    int value;  // for the player who offers
  };

  int sign(const State& state) const { return machine_.to_decide(state) == player_ ? 1 : -1; }

  int search(const State& state) {
    int best =
        machine_.allows(state, Action::offer) ? sign(state) * value_of_offering(state) : -kMost;
    if (one_truth_ && machine_.allows(state, Action::swap)) best = std::max(best, 0);
    for (const protocol::Step& step : steps(state)) {
      best = std::max(best, sign(state) * value(machine_.after(state, step)));
    }
    return sign(state) * best;
  }

  // Adds `size` stones in every way to an offer whose worst stone is `worst`, unless that already
  // cannot beat `best`.
  static int best_offer(std::span<const Offered> stones, int size, int worst, int best) {
    if (size == 0) return std::max(best, worst);
    for (auto stone = stones.begin(); stone != stones.end() && worst > best; ++stone) {
      const auto others = std::ranges::upper_bound(stones, stone->kind, {}, &Offered::kind);
      best = best_offer({others, stones.end()}, size - 1, std::min(worst, stone->value), best);
    }
    return best;
  }

  protocol::Machine machine_;
  protocol::Player player_;
  LeafValue leaf_value_;
  bool one_truth_;
  std::map<std::tuple<Key, int, int, protocol::Player>, int> values_;
};

}  // namespace jouseki::game
