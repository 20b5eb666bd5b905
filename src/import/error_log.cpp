#include "import/error_log.h"

#include <fmt/format.h>

#include <utility>

namespace jouseki::importing {

Fault off_board(Board board, const std::string& point) {
  return {Cause::off_board, fmt::format("{0} is off the {1}x{1} board", point, board.size())};
}

Fault repeated(Board board, Cell cell) {
  return {Cause::repeated_point, board.name(point_of(board, cell)) + " is played twice"};
}

Fault other_board(Board board, int columns, int rows) {
  const bool possible =
      columns == rows && rows % 2 == 1 && rows >= Board::kMinSize && rows <= Board::kMaxSize;
  return {Cause::other_board,
          fmt::format("the game is on a {0}x{1} board, not {2}x{2}", columns, rows, board.size()),
          {possible ? Remedy::choose_board : Remedy::none, rows}};
}

void ErrorLog::skip(Cause cause, Warning warning) {
  Skipped& kind = skipped[static_cast<int>(cause)];
  if (++kind.lines <= kMaxExamples) kind.examples.push_back(std::move(warning));
}

std::uint64_t ErrorLog::skipped_lines() const {
  std::uint64_t sum = 0;
  for (const Skipped& kind : skipped) sum += kind.lines;
  return sum;
}

}  // namespace jouseki::importing
