// A line of moves in 64 bits. Unlike a key, it keeps their order and their orientation.
#pragma once

#include <cstdint>
#include <span>

#include "board/cells.h"

namespace jouseki::inline board {

// Each move's cell plus one, from the highest byte down. So lines sort as a tree lists them.
constexpr std::uint64_t pack_line(Board board, std::span<const Point> moves) {
  std::uint64_t line = 0;
  for (int move = 0; move < std::ssize(moves); ++move) {
    line |= (cell_of(board, moves[move]) + std::uint64_t{1}) << (56 - 8 * move);
  }
  return line;
}

inline std::uint64_t pack_line(const Position& line) {
  return pack_line(line.board(), line.moves());
}

}  // namespace jouseki::inline board
