#include "import/error_log.h"

#include <fmt/format.h>

#include "base/typed_error.h"

namespace jouseki::importing {

void refuse(const Warning& why) { throw TypedError<Remedy, Ambiguous>(why.remedy, why.text); }

void refuse_garbled(const io::InputFile& input, std::string_view what) {
  refuse({fmt::format("{}: {} cannot be read, as {}", input.name(), what, input.encoding_fault()),
          {Remedy::name_encoding}});
}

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

Fault too_long() {
  return {Cause::unreadable,
          fmt::format("the game is longer than the limit of {} moves", kLongestGame)};
}

std::uint64_t ErrorLog::skipped_lines() const {
  std::uint64_t sum = 0;
  for (const Tally& kind : skipped) sum += kind.count;
  return sum - partly_read;
}

}  // namespace jouseki::importing
