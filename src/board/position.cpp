#include "jouseki/position.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "board/key.h"
#include "board/move_words.h"
#include "jouseki/error.h"

namespace jouseki {

Position::Position(Board board, std::span<const Point> moves) : board_(board) {
  for (const Point point : moves) play(point);
}

Position Position::parse(std::string_view text, Board board) {
  constexpr auto kIsSeparator = is_among(" ,;.:-()");
  const std::string folded = fold(text);
  Position position(board);
  for (std::string_view left = trimmed(folded, kIsSeparator); !left.empty();) {
    const std::string_view word = take_word(left, kIsSeparator);
    const bool is_move_number = word == std::to_string(position.size() + 1) && !left.empty();
    if (!is_move_number) position.play(board.parse(word));
  }
  return position;
}

Position Position::from_key(Key key, Board board) {
  Position position(board);
  position.size_ = static_cast<std::uint8_t>(stones_in(key));
  for (int i = 0; i < position.size_; ++i) position.moves_[i] = point_of(board, stone_in(key, i));
  return position;
}

bool Position::occupied(Point point) const {
  return std::find(moves_.begin(), moves_.begin() + size_, point) != moves_.begin() + size_;
}

void Position::play(Point point) {
  if (point >= board_.points()) {
    throw InputError(
        fmt::format("point number {0} is off the {1}x{1} board", point, board_.size()));
  }
  if (size_ >= kMaxMoves) throw InputError("an opening has at most 8 moves");
  if (occupied(point)) throw InputError(board_.name(point) + " is played twice");
  moves_[size_++] = point;
}

Position Position::after(Point point) const {
  Position next = *this;
  next.play(point);
  return next;
}

Position Position::first(int count) const {
  if (count < 0 || count > size_) {
    throw InputError(fmt::format("a position of {} stones has no first {} moves", size_, count));
  }
  Position start = *this;
  start.size_ = static_cast<std::uint8_t>(count);
  std::fill(start.moves_.begin() + count, start.moves_.end(), Point{});
  return start;
}

Key Position::key() const { return key_of(stones_of(*this), size_); }

std::string Position::to_string() const {
  std::string text;
  for (const Point point : moves()) text += (text.empty() ? "" : " ") + board_.name(point);
  return text;
}

Stones board::stones_of(const Position& position) {
  Stones stones{};
  for (int i = 0; i < position.size(); ++i) stones[i] = cell_of(position.board(), position[i]);
  return stones;
}

Position board::image(Symmetry symmetry, const Position& position) {
  const Board board = position.board();
  Position turned(board);
  for (const Point point : position.moves()) turned.play(image(symmetry, board, point));
  return turned;
}

}  // namespace jouseki
