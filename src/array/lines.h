// Many positions in one array, and what can be said of each. Every function fills its last array.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "array/pieces.h"
#include "board/properties.h"
#include "jouseki/rule.h"

namespace jouseki::array {

// Lines of the same number of moves, one after another.
struct Lines {
  // Enough for a millisecond or so, at the cost of looking at each.
  static constexpr std::size_t kPiece = 1 << 13;

  Board board;
  std::size_t size;
  int moves;
  const Point* points;

  // Throws InputError, with the line's number, for a point that is off the board or played twice.
  Position operator[](std::size_t number) const;
};

void canonical(const Lines& lines, const Poll& poll, std::span<Point> points);
void values(const Lines& lines, Property property, const Poll& poll, std::span<std::uint8_t> found);
// Bit i stands for openings()[i]. It goes by the rule's legal orders of moves, or without one by
// any.
void openings(const Lines& lines, const std::optional<Rule>& rule, const Poll& poll,
              std::span<std::uint32_t> sets);
void to_text(const Lines& lines, const Poll& poll, std::span<std::string> texts);

}  // namespace jouseki::array
