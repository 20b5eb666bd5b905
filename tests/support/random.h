// Random inputs for property tests. Call these inside a RapidCheck property.
#pragma once

#include <cstdint>
#include <ostream>

#include "jouseki/rule.h"

namespace jouseki {

// So that a failing test shows its input.
std::ostream& operator<<(std::ostream& out, const Position& position);
std::ostream& operator<<(std::ostream& out, const Ending& ending);
std::ostream& operator<<(std::ostream& out, const Rule& rule);

}  // namespace jouseki

namespace jouseki::testing {

// From `low` to `high`, both included, whatever RapidCheck's current size.
int random_int(int low, int high);
std::uint64_t random_below(std::uint64_t limit);

Board random_board();
Position random_position(Board board, int stones);
// One in which many stones are images of others, so that it is often symmetric or nearly so.
Position random_tied_position(Board board, int stones);

// An ending of 1 to 8 moves on any board, with at most about `most_lines` move sequences.
Ending random_ending(std::uint64_t most_lines);
// The same with a given board and length. The squares do not shrink below 3 to meet the limit.
Ending random_ending(Board board, int moves, std::uint64_t most_lines);

// A 5-swap rule on such squares, often with offers.
Rule random_rule(std::uint64_t most_lines);

}  // namespace jouseki::testing
