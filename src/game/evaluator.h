// What someone takes each variant to be worth. A solver asks it at the leaves of the tree.
#pragma once

#include <functional>
#include <span>

#include "game/game.h"
#include "game/range.h"

namespace jouseki::game {

struct Evaluator {
  // How a solver may read the ranges that it gives.
  enum class Ranges {
    // Each is a single value.
    sure,
    // A player must allow for the worst of each, whichever colour they take.
    worst_case,
    // The same, but each holds one true value. So a player who may swap has at least zero, however
    // little is known, as one of the two colours has. This lets a few scores settle a vast rule.
    one_truth
  };

  // The same, but without counting on one truth.
  Evaluator at_worst() const {
    return {for_black, ranges == Ranges::sure ? Ranges::sure : Ranges::worst_case, prefetch};
  }

  std::function<Range(Key variant, StoneNumber last_stone)> for_black;
  Ranges ranges;
  // It hears of stones that it may soon be asked about, and can start to fetch what it will need.
  std::function<void(std::span<const Stone>)> prefetch;
};

// The evaluators that go by the game's scores. Where scores are missing or an engine can be asked,
// they count on one truth. The game must outlive them.
Evaluator in_words(const Game& game, const Trust& trust);
Evaluator in_points(const Game& game, const Trust& trust);

}  // namespace jouseki::game
