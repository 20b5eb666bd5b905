// A small set of variants that makes a seat ready.
//
// The least such set is a covering problem. A first pass takes the union at each of the opponent's
// decisions, and the smallest set at each of the player's own. That is blind to what other branches
// need. So a second pass makes each choice again, with their variants free. Both break ties in
// favour of variants that other branches may come to share.
#pragma once

#include <optional>
#include <vector>

#include "game/preparation.h"

namespace jouseki::game {

// The variants to learn beyond those that are known, ascending. There are none exactly if the seat
// is ready. Nothing if the other player can force a win. Requires a score for every variant.
std::optional<std::vector<Key>> find_cover(const Tree& tree, Player seat, const Preparation& known);

}  // namespace jouseki::game
