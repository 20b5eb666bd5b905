// A small set of variants that makes a seat ready.
//
// Finding the least such set is a covering problem, so this takes two greedy passes. The first
// takes the union of the sets at each of the opponent's decisions, and the smallest set at each of
// the player's own. It cannot see that other branches already need some of those variants. So the
// second pass makes each choice again, and counts the variants of other branches as free. Both
// break ties in favour of variants that other branches may come to share.
#pragma once

#include <optional>
#include <vector>

#include "game/repertoire/preparation.h"

namespace jouseki::game {

// The variants to learn beyond those that are known, ascending. There are none exactly if the seat
// is ready. Nothing if the scores show no way to avoid a loss.
std::optional<std::vector<Key>> find_cover(const Game& game, Player seat, const Preparation& known);

}  // namespace jouseki::game
