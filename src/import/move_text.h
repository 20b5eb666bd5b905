// One line of moves as people and engines write it: "h8h9j10", "1. H8, 2. H9" or "0,0, 0,1, 2,2".
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "import/error_log.h"

namespace jouseki::importing {

struct ReadContext;

inline constexpr auto is_move_separator = [](char c) {
  constexpr char kDosEndOfFile = '\x1A';
  if (is_letter_or_digit(c) || is_high(c)) return false;
  return c >= ' ' || c == '\t' || c == '\n' || c == kDosEndOfFile;
};

// Adds the moves to those of a game so far, which the text's move numbers must then follow. A text
// with letters gives points by name, and one without gives pairs of numbers. A name before the
// points, their opening's code, and a result before or after them, are left out. Throws Ambiguous
// if the moves are parted by characters in an unknown code page.
std::optional<Fault> parse_moves(std::string_view text, const ReadContext& context,
                                 std::vector<Cell>& moves);

// Whether a text in UTF-8 is two moves, or starts with three.
bool holds_moves(std::string_view text);

// Such as "1-0".
bool is_result(std::string_view text);

// Whether the number can stand before the move after so many: its own, or that of its pair.
constexpr bool numbers_next_move(std::size_t number, std::size_t moves) {
  return number == moves + 1 || (moves % 2 == 0 && number == moves / 2 + 1);
}

}  // namespace jouseki::importing
