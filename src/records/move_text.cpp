#include "records/move_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace jouseki {
namespace {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool is_high(char c) { return (c & 0x80) != 0; }
constexpr bool is_separator(char c) {
  return !is_digit(c) && !is_letter(c) && !is_high(c) && (c >= ' ' || c == '\t' || c == '\n');
}

// Large numbers all come out as the same one, which is on no board.
int take_number(std::string_view& text) {
  int number = 0;
  for (; !text.empty() && is_digit(text.front()); text.remove_prefix(1)) {
    number = std::min(10 * number + (text.front() - '0'), 100'000'000);
  }
  return number;
}

// Returns whether any text is left.
bool skip_separators(std::string_view& text) {
  while (!text.empty() && is_separator(text.front())) text.remove_prefix(1);
  return !text.empty();
}

Fault not_a_move(std::string_view text) {
  const auto* end = std::find_if(text.begin() + 1, text.end(), is_separator);
  return {Cause::unreadable, quote({text.begin(), end}) + " is not a move such as h8"};
}

std::optional<Fault> parse_points(std::string_view text, const Intake& intake,
                                  std::vector<Cell>& moves) {
  for (bool first = true; skip_separators(text); first = false) {
    const std::string_view word = text;
    if (is_digit(word[0])) {
      // A first number may count lines. Any other that is no move number has lost its letter.
      const bool in_order = numbers_next_move(take_number(text), moves.size());
      if (!(first || in_order) || !skip_separators(text)) return not_a_move(word);
    } else if (word.size() >= 2 && is_letter(word[0]) && is_digit(word[1])) {
      text.remove_prefix(1);
      moves.push_back(cell_at(intake.board(), (word[0] | 0x20) - 'a', take_number(text) - 1));
      if (moves.back() == kNoCell) return intake.off_board(quote({word.data(), text.data()}));
    } else if (fold(word.substr(0, 4)) == "pass") {
      text.remove_prefix(4);
      moves.push_back(kPass);
    } else {
      return not_a_move(word);
    }
  }
  return {};
}

std::optional<Fault> parse_offsets(std::string_view text, const Intake& intake,
                                   std::vector<Cell>& moves) {
  const char* const start = text.data();
  const int half = intake.board().size() / 2;
  std::array<int, 2> offset{};
  int numbers = 0;
  while (skip_separators(text)) {
    if (!is_digit(text[0])) return not_a_move(text);
    const std::string_view before(start, text.data());
    const bool minus = before.ends_with('-');
    if (minus && before.size() > 1 && is_digit(before[before.size() - 2])) {
      return Fault{Cause::unreadable,
                   "a dash between numbers may or may not be a minus; use commas"};
    }
    offset[numbers] = (minus ? -1 : 1) * take_number(text);
    const bool move_number = numbers == 0 && text.find_first_of(".:)") == 0;
    if (move_number || ++numbers < 2) continue;
    numbers = 0;
    moves.push_back(cell_at(intake.board(), half + offset[0], half + offset[1]));
    if (moves.back() == kNoCell) {
      return intake.off_board(fmt::format("the offset {},{}", offset[0], offset[1]));
    }
  }
  if (numbers == 0) return {};
  return Fault{Cause::unreadable, "the last offset has one number, not two"};
}

// Folds full-width forms, and makes separators of arrows and CJK full stops.
std::string in_ascii(std::string_view text) {
  std::u32string characters = decode_utf8(text);
  for (char32_t& c : characters) {
    c = c == U'。' ? U'.' : c == U'→' || c == U'·' || c == U'•' ? U' ' : fold(c);
  }
  return encode_utf8(characters);
}

}  // namespace

std::optional<Fault> parse_moves(std::string_view text, const Intake& intake,
                                 std::vector<Cell>& moves) {
  std::string folded;
  if (std::ranges::any_of(text, is_high)) text = folded = in_ascii(text);
  return std::ranges::any_of(text, is_letter) ? parse_points(text, intake, moves)
                                              : parse_offsets(text, intake, moves);
}

}  // namespace jouseki
