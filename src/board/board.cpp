#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.h"
#include "board/move_words.h"
#include "jouseki/error.h"
#include "jouseki/position.h"

namespace jouseki {

Board::Board(int size) : size_(static_cast<std::uint8_t>(size)) {
  if (size < kMinSize || size > kMaxSize || size % 2 == 0) {
    throw InputError(fmt::format("a board cannot have size {}; use 5, 7, 9, 11, 13 or 15", size));
  }
}

int Board::square_of(Point point) const {
  const Offset offset = offset_of(*this, point);
  return 2 * std::max(std::abs(offset.x), std::abs(offset.y)) + 1;
}

std::string Board::name(Point point) const {
  return static_cast<char>('a' + column(point)) + std::to_string(row(point) + 1);
}

Point Board::parse(std::string_view name) const {
  const std::string text = fold(name);
  if (!names_point(text)) {
    throw InputError(fmt::format("{} is not a point; write a column and a row, such as {}",
                                 quote(name), this->name(centre())));
  }
  const Cell cell = cell_named(*this, text);
  if (cell == kNoCell) {
    throw InputError(fmt::format("{} is off the board, whose points are a1 to {}", quote(name),
                                 this->name(static_cast<Point>(points() - 1))));
  }
  return point_of(*this, cell);
}

}  // namespace jouseki
