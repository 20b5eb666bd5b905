// Which of the 26 openings a variant belongs to.
//
// A variant belongs to every opening that some legal order of its moves starts with. That can be
// several, or none.
#pragma once

#include <bitset>
#include <optional>

#include "board/openings.h"
#include "jouseki/rule.h"

namespace jouseki::rules {

// Bit i stands for openings()[i].
using OpeningSet = std::bitset<kOpenings>;

// Requires ending.contains(variant).
OpeningSet openings_of(const Ending& ending, const Position& variant);

// A legal line for the variant that starts with the opening's three moves as diagrams show them,
// if it belongs to that opening. Requires ending.contains(variant).
std::optional<Position> line_through(const Opening& opening, const Ending& ending,
                                     const Position& variant);

}  // namespace jouseki::rules
