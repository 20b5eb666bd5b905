// What a player knows of the variants, and what that lets them rely on in an offer.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "game/solver.h"

namespace jouseki::game {

struct Preparation {
  int margin = scores::kDefaultMargin;
  std::optional<int> obvious{};        // A score this far from zero needs no learning.
  std::function<bool(Key)> learned{};  // Without it, nothing is.

  bool knows(const Rated& variant) const;
  // A variant that they do not know may be lost, whichever colour they hold. It must outlive them.
  Evaluator evaluator() const;
};

// One way to be safe from one class of stones: a good stone of it that the player may offer, or
// all of its stones if the opponent offers and they are all good.
using Safeguard = std::span<const Stone>;

// Those at a node that allows an offer, of stones that the solver says do not lose. The cheapest
// are first, and of those the most even. A stone to offer counts as dear as its whole class, so
// that a player who meets a position with both colours offers stones that they would also pick.
std::vector<Safeguard> safeguards(const Solver& solver, const Node& node, Player player,
                                  const std::function<int(const Rated&)>& price);

// So many of them make the offer safe: N for the player's own offer of N, and all classes but
// N - 1 against the opponent's.
int safeguards_needed(const protocol::Machine& machine, const Node& node, Player player,
                      int classes);

}  // namespace jouseki::game
