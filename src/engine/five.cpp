#include "engine/five.h"

#include <algorithm>
#include <array>

#include "board/cells.h"

namespace jouseki::engine {

bool black_makes_five(const Position& position) {
  static_assert(kMaxMoves == 8);
  if (position.size() < kMaxMoves) return false;
  const Board board = position.board();
  // Of the five points that start `before` steps before Black's first stone.
  const auto wins_along = [&](Offset step, int before) {
    int black = 0;
    for (int i = -before; i < 5 - before; ++i) {
      const int column = board.column(position[0]) + i * step.x;
      const int row = board.row(position[0]) + i * step.y;
      if (!board.contains(column, row)) return false;
      const auto move =
          std::ranges::find(position.moves(), board.point(column, row)) - position.moves().begin();
      if (move == kMaxMoves) continue;
      if (move % 2 == 1) return false;
      ++black;
    }
    return black == 4;
  };
  for (const Offset step : std::array<Offset, 4>{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}}) {
    for (int before = 0; before < 5; ++before) {
      if (wins_along(step, before)) return true;
    }
  }
  return false;
}

}  // namespace jouseki::engine
