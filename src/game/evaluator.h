// What someone takes each variant to be worth. A solver asks it at the leaves of the tree.
#pragma once

#include <functional>
#include <span>

#include "game/game.h"
#include "game/range.h"

namespace jouseki::game {

struct Evaluator {
  // What the ranges that it gives stand for.
  enum class Ranges {
    // Each is a single value.
    sure,
    // Each holds one true value, which the players know. So a player who may swap does not lose,
    // however little is known here.
    bound_the_truth,
    // Each holds all that the player knows. They can swap safely only if they know a safe colour.
    bound_the_player
  };

  std::function<Range(Key variant, StoneNumber last_stone)> for_black;
  Ranges ranges;
  // It hears of stones that it may soon be asked about, and can start to fetch what it will need.
  std::function<void(std::span<const Stone>)> prefetch;
};

// The evaluators that go by the game's scores. The game must outlive them.
Evaluator in_words(const Game& game, const Trust& trust);
Evaluator in_points(const Game& game, const Trust& trust);

}  // namespace jouseki::game
