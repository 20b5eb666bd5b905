// What a player knows of the variants, and what that lets them rely on in an offer.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "game/solver.h"

namespace jouseki::game {

struct Preparation {
  Trust trust{};
  std::optional<int> obvious{};        // A score this far from zero needs no learning.
  std::function<bool(Key)> learned{};  // Without it, nothing is.

  bool knows(const Game& game, Key variant) const;
  // To this evaluator, a variant that the player does not know may have any value. The preparation
  // and the game must outlive it.
  Evaluator evaluator(const Game& game) const;
};

// A safeguard is what a player has to know so that one class of stones is safe in an offer. If the
// player offers, it is one stone of the class that does not lose. If the opponent offers, it is all
// the stones of the class, and none of them may lose.
using Safeguard = std::span<const Stone>;

// The safeguards among the stones of a node that allows an offer, by the solver's values. The
// cheapest come first, and among those the most even. A stone to offer is priced as its whole class
// would be, so that a player who meets a position with both colours offers stones that they would
// also pick.
std::vector<Safeguard> safeguards(const Solver& solver, const Node& node, const StoneList& stones,
                                  Player player, const std::function<int(Key)>& price);

// How many safeguards make the offer safe: N for the player's own offer of N, and all classes but
// N - 1 against the opponent's.
int safeguards_needed(const protocol::Machine& machine, const Node& node, Player player,
                      int classes);

}  // namespace jouseki::game
