// A rule's squares on an empty board.
#pragma once

#include "board/diagram.h"
#include "jouseki/rule.h"

namespace jouseki::protocol {

// Each square once, with the numbers of its moves along its rim, clockwise from the top left.
Diagram squares_of(const Rule& rule);
// How to read it, with no full stop.
std::string legend_of_squares(const Rule& rule);

}  // namespace jouseki::protocol
