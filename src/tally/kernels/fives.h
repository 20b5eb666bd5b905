// Sets of the fives through a cell, each in one byte.
//
// Five fives go through a cell in each direction. They start on consecutive points, so the place
// where one starts, modulo 5, tells it from the others, and has the same number whichever of its
// cells it is seen from. The low five bits of a set say which it has, and the high three give their
// direction.
#pragma once

#include "tally/kernels/tile.h"

namespace jouseki::tally {

inline constexpr int kFiveBits = 0b000'11111;
inline constexpr int kDirectionBits = 0b111'00000;  // They are all set for several directions.

// The high bits for one of kDirections.
constexpr int direction_bits(int direction) { return (direction + 1) << 5; }

// The fives that go through both of two different cells, on the largest board. The first call
// fills the table.
const PairBytes& shared_fives();

// For each direction, the low bits of the fives through each cell that lie on the board.
std::array<CellBytes, kDirections.size()> fives_on(Board board);

}  // namespace jouseki::tally
