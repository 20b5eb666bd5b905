#include "import/move_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "io/code_pages.h"

namespace jouseki::importing {
namespace {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool is_high(char c) { return (c & 0x80) != 0; }
constexpr bool is_separator(char c) {
  constexpr char kDosEndOfFile = '\x1A';
  if (is_digit(c) || is_letter(c) || is_high(c)) return false;
  return c >= ' ' || c == '\t' || c == '\n' || c == kDosEndOfFile;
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

std::string_view trimmed(std::string_view text) {
  skip_separators(text);
  while (!text.empty() && is_separator(text.back())) text.remove_suffix(1);
  return text;
}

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

bool starts_with_point(std::string_view text) {
  return text.size() >= 2 && is_letter(text[0]) && is_digit(text[1]);
}

// Requires starts_with_point().
Cell take_point(std::string_view& text, Board board) {
  const int column = (text[0] | 0x20) - 'a';
  text.remove_prefix(1);
  return cell_at(board, column, take_number(text) - 1);
}

bool opens_on_centre(std::string_view text, Board board) {
  text = {std::ranges::find_if(text, is_letter), text.end()};
  return starts_with_point(text) && take_point(text, board) == 0;
}

// An opening's code, such as D4 or I12, looks like a point. Its capital shows what it is, where the
// moves have none.
bool are_codes(std::string_view text, std::string_view moves) {
  return starts_with_point(text) && text.find_first_not_of("DI0123456789 ") == text.npos &&
         std::ranges::none_of(moves, is_capital);
}

// A game that opens on the centre may follow its name: "D4 Kagetsu: h8 h9 i9" or "D4 h8 h9 i9".
std::string_view without_name(std::string_view text, Board board) {
  if (const auto colon = text.find(':'); colon != text.npos && colon == text.rfind(':')) {
    if (opens_on_centre(text.substr(colon + 1), board)) return text.substr(colon + 1);
  }
  const std::string_view all = trimmed(text);
  const auto* end = std::ranges::find_if(all, is_separator);
  const std::string_view rest(end, all.end());
  return are_codes({all.begin(), end}, rest) && opens_on_centre(rest, board) ? rest : text;
}

// A row of our CSV that has lost its header ends in its openings: "7,h8 h9 i9 i8,D4 D6".
std::string_view without_openings(std::string_view text) {
  constexpr std::string_view kBetweenCells = ",;|\t";
  const auto last = text.find_last_of(kBetweenCells);
  if (last == text.npos) return text;
  const std::string_view rest = text.substr(0, last);
  const std::string_view moves = trimmed(rest.substr(rest.find_last_of(kBetweenCells) + 1));
  const bool in_one_cell = moves.find(' ') != moves.npos;
  return in_one_cell && are_codes(trimmed(text.substr(last)), moves) ? rest : text;
}

bool is_result(std::string_view text) {
  constexpr std::array<std::string_view, 8> kResults = {"1-0", "0-1", "1/2-1/2", "0.5-0.5",
                                                        "1:0", "0:1", "1/2:1/2", "0.5:0.5"};
  return std::ranges::count(kResults, trimmed(text)) > 0;
}

std::optional<Fault> parse_points(std::string_view text, const Intake& intake,
                                  std::vector<Cell>& moves) {
  const std::size_t before = moves.size();
  bool parted_plainly = false;
  for (bool first = true; skip_separators(text); first = false) {
    const std::string_view word = text;
    if (starts_with_point(word)) {
      if (moves.size() > before) {
        // A bracket or a slash is a separator only in a line that has had no other.
        const bool aside = std::string_view("([/").find(*std::prev(word.data())) != word.npos;
        if (aside && parted_plainly) return may_be_an_alternative(word);
        parted_plainly |= !aside;
      }
      moves.push_back(take_point(text, intake.board()));
      if (moves.back() == kNoCell) return intake.off_board(quote({word.data(), text.data()}));
    } else if (is_digit(word[0])) {
      if (!moves.empty() && is_result(word)) break;
      // A first number may count lines. Any other that is no move number has lost its letter.
      const bool in_order = numbers_next_move(take_number(text), moves.size());
      if (!(first || in_order) || !skip_separators(text)) return not_a_move(word);
    } else if (const std::string name = fold(word.substr(0, 4)); name == "pass" || name == "swap") {
      text.remove_prefix(name.size());
      if (name == "pass") moves.push_back(kPass);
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

std::optional<Fault> parse_ascii(std::string_view text, const Intake& intake,
                                 std::vector<Cell>& moves) {
  if (std::ranges::none_of(text, is_letter)) return parse_offsets(text, intake, moves);
  if (moves.empty()) text = without_openings(without_name(text, intake.board()));
  return parse_points(text, intake, moves);
}

// Folds full-width forms, and makes separators of arrows, quotes and CJK full stops.
std::string in_ascii(std::string_view text) {
  constexpr std::u32string_view kMarks = U"→·•“”‘’「」½";
  std::u32string characters = decode_utf8(text);
  for (char32_t& c : characters) {
    if (c > U'~') c = c == U'。' ? U'.' : kMarks.find(c) != kMarks.npos ? U' ' : fold(c);
  }
  return encode_utf8(characters);
}

}  // namespace

std::optional<Fault> parse_moves(std::string_view text, const Intake& intake,
                                 std::vector<Cell>& moves) {
  if (std::ranges::none_of(text, is_high)) return parse_ascii(text, intake, moves);
  const std::size_t before = moves.size();
  std::optional<Fault> first_fault;
  for (const std::string& guess : io::possible_texts(text)) {
    moves.resize(before);
    const auto fault = parse_ascii(in_ascii(guess), intake, moves);
    if (!fault) return {};
    if (!first_fault) first_fault = fault;
  }
  return first_fault;
}

}  // namespace jouseki::importing
