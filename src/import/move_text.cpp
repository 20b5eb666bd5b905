#include "import/move_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

#include "base/text.h"
#include "board/move_words.h"
#include "import/stones_on_board.h"

namespace jouseki::importing {
namespace {

constexpr bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
constexpr auto is_separator = [](char c) {
  constexpr char kDosEndOfFile = '\x1A';
  if (is_digit(c) || is_letter(c) || is_high(c)) return false;
  return c >= ' ' || c == '\t' || c == '\n' || c == kDosEndOfFile;
};

std::string first_word(std::string_view text) {
  return quote({text.begin(), std::find_if(text.begin() + 1, text.end(), is_separator)});
}

Fault not_a_move(std::string_view text) {
  return {Cause::unreadable, first_word(text) + " is not a move such as h8"};
}

Fault may_be_an_alternative(std::string_view text) {
  return {Cause::unreadable,
          first_word(text) + " may be a move or an alternative; give each variation its own line"};
}

bool opens_on_centre(std::string_view text, Board board) {
  text = after_all(text, std::not_fn(is_letter));
  const std::string_view word = take_word(text, is_separator);
  return names_point(word) && cell_named(board, word) == 0;
}

// An opening's code, such as D4 or I12, looks like a point. It is taken for a code only if it has
// its capital while the moves are in lower case.
bool are_codes(std::string_view text, std::string_view moves) {
  return names_point(text.substr(0, 2)) && text.find_first_not_of("DI0123456789 ") == text.npos &&
         std::ranges::none_of(moves, is_capital);
}

// A game that opens on the centre may follow its name: "D4 Kagetsu: h8 h9 i9" or "D4 h8 h9 i9".
std::string_view without_name(std::string_view text, Board board) {
  if (const auto colon = text.find(':'); colon != text.npos && colon == text.rfind(':')) {
    if (opens_on_centre(text.substr(colon + 1), board)) return text.substr(colon + 1);
  }
  const std::string_view all = trimmed(text, is_separator);
  const auto* end = std::ranges::find_if(all, is_separator);
  const std::string_view rest(end, all.end());
  return are_codes({all.begin(), end}, rest) && opens_on_centre(rest, board) ? rest : text;
}

// A row of our CSV that has lost its header ends in its openings: "7,h8 h9 i9 i8,D4 D6".
std::string_view without_openings(std::string_view text) {
  if (text.find('D') == text.npos && text.find('I') == text.npos) return text;
  constexpr auto kWithinCell = std::not_fn(is_among(",;|\t"));
  const std::string_view to_last = before_all(text, kWithinCell);
  if (to_last.empty()) return text;
  const std::string_view rest = text.substr(0, to_last.size() - 1);
  const std::string_view moves =
      trimmed(rest.substr(before_all(rest, kWithinCell).size()), is_separator);
  const bool in_one_cell = moves.find(' ') != moves.npos;
  return in_one_cell && are_codes(trimmed(text.substr(rest.size()), is_separator), moves) ? rest
                                                                                          : text;
}

bool is_result(std::string_view text) {
  constexpr std::array<std::string_view, 8> kResults = {"1-0", "0-1", "1/2-1/2", "0.5-0.5",
                                                        "1:0", "0:1", "1/2:1/2", "0.5:0.5"};
  return std::ranges::count(kResults, trimmed(text, is_separator)) > 0;
}

std::optional<Fault> parse_points(std::string_view text, Board board, std::vector<Cell>& moves) {
  const std::size_t before = moves.size();
  bool parted_plainly = false;
  text = after_all(text, is_separator);
  for (bool first = true; !text.empty(); first = false) {
    const std::string_view rest = text;
    const std::string_view word = take_word(text, is_separator);
    text = after_all(text, is_separator);
    if (names_point(word.substr(0, 2))) {
      if (moves.size() > before) {
        // A bracket or a slash is a separator only in a line that has had no other.
        const bool aside = is_among("([/")(*std::prev(word.data()));
        if (aside && parted_plainly) return may_be_an_alternative(rest);
        parted_plainly |= !aside;
      }
      moves.push_back(cell_named(board, word));
      if (moves.back() == kNoCell) return off_board(board, quote(word));
    } else if (is_digit(word[0])) {
      if (!moves.empty() && is_result(rest)) break;
      // The first number may be that of the game in a list. A later one must be the next move's,
      // or else it is a point that has lost its letter.
      const bool in_order = numbers_next_move(value_of_digits(word), moves.size());
      if (!(first || in_order) || text.empty()) return not_a_move(rest);
    } else if (const std::string name = fold(word.substr(0, 4)); name == "pass" || name == "swap") {
      text = after_all(rest.substr(name.size()), is_separator);
      if (name == "pass") moves.push_back(kPass);
    } else {
      return not_a_move(rest);
    }
  }
  return {};
}

std::optional<Fault> parse_offsets(std::string_view text, Board board, std::vector<Cell>& moves) {
  const char* const start = text.data();
  const int half = board.size() / 2;
  std::array<int, 2> offset{};
  int numbers = 0;
  for (text = after_all(text, is_separator); !text.empty(); text = after_all(text, is_separator)) {
    if (!is_digit(text[0])) return not_a_move(text);
    const std::string_view before(start, text.data());
    const bool minus = before.ends_with('-');
    if (minus && before.size() > 1 && is_digit(before[before.size() - 2])) {
      return Fault{Cause::unreadable,
                   "a dash between numbers may or may not be a minus; use commas"};
    }
    offset[numbers] = (minus ? -1 : 1) * value_of_digits(take_word(text, is_separator));
    const bool move_number = numbers == 0 && text.find_first_of(".:)") == 0;
    if (move_number || ++numbers < 2) continue;
    numbers = 0;
    moves.push_back(cell_at(board, half + offset[0], half + offset[1]));
    if (moves.back() == kNoCell) {
      return off_board(board, fmt::format("the offset {},{}", offset[0], offset[1]));
    }
  }
  if (numbers == 0) return {};
  return Fault{Cause::unreadable, "the last offset has one number, not two"};
}

std::optional<Fault> parse_ascii(std::string_view text, Board board, std::vector<Cell>& moves) {
  if (std::ranges::none_of(text, is_letter)) return parse_offsets(text, board, moves);
  if (moves.empty()) text = without_openings(without_name(text, board));
  return parse_points(text, board, moves);
}

// Folds full-width forms, and makes separators of arrows, quotes and CJK full stops.
std::string in_ascii(std::string_view text) {
  constexpr std::u32string_view kMarks = U"→·•“”‘’「」½";
  std::string ascii;
  for (const char32_t c : decode_utf8(text)) {
    if (c <= U'~') {
      ascii += static_cast<char>(c);
    } else if (kMarks.find(c) != kMarks.npos) {
      ascii += ' ';
    } else if (c == U'。') {
      ascii += '.';
    } else {
      ascii += fold(c);
    }
  }
  return ascii;
}

}  // namespace

std::optional<Fault> parse_moves(std::string_view text, io::InputFile& input, Board board,
                                 std::vector<Cell>& moves) {
  if (is_ascii(text)) return parse_ascii(text, board, moves);
  auto fault = parse_ascii(in_ascii(input.to_utf8(text)), board, moves);
  if (fault && input.encoding_doubt()) {
    fault->what += "; " + *input.encoding_doubt();
    fault->remedy = {Remedy::name_encoding};
  }
  return fault;
}

}  // namespace jouseki::importing
