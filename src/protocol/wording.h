// Protocols in plain English, put together from their scripts.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/machine.h"

namespace jouseki::protocol {

// Such as "within the central 3x3 square (g7 to i9)" or "anywhere on the board".
std::string where(Board board, int side);

// The rule as instructions for two players, one for each step.
std::vector<std::string> instructions(const Rule& rule);

// A sentence on who decides next and what they may do, or on how the opening ended.
std::string what_next(const Machine& machine, const State& state);

// A sentence that says which step is illegal, and why. Steps count from 1.
std::string illegal_step(int number, const Step& step, std::string_view why, Board board);

}  // namespace jouseki::protocol
