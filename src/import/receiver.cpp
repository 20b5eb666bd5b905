#include "import/receiver.h"

#include <fmt/format.h>

namespace jouseki::importing {

std::optional<Fault> Intake::take_game(std::span<const Cell> moves) {
  Bitboard taken;
  for (const Cell cell : moves) {
    if (cell != kPass && taken.contains(cell)) return repeated(cell);
    taken |= Bitboard::of(cell);
  }
  StonesOnBoard line;
  for (const Cell cell : moves) {
    if (line.size() == options_.max_stones) break;
    cell == kPass ? line.pass() : line.play(cell);
    reach(line);
  }
  end_line(line);
  end_game();
  return {};
}

Fault Intake::off_board(const std::string& point) const {
  return {Cause::off_board, fmt::format("{0} is off the {1}x{1} board", point, board().size())};
}

Fault Intake::repeated(Cell cell) const {
  return {Cause::repeated_point, board().name(point_of(board(), cell)) + " is played twice"};
}

Fault Intake::other_board(int columns, int rows) const {
  const bool possible =
      columns == rows && rows % 2 == 1 && rows >= Board::kMinSize && rows <= Board::kMaxSize;
  return {Cause::other_board,
          fmt::format("the game is on a {0}x{1} board, not {2}x{2}{3}", columns, rows,
                      board().size(), possible ? fmt::format("; try --board {}", rows) : "")};
}

}  // namespace jouseki::importing
