#include "import/move_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

#include "base/text.h"
#include "board/move_words.h"
#include "board/openings.h"
#include "import/stones_on_board.h"

namespace jouseki::importing {
namespace {

constexpr bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
constexpr auto is_separator = [](char c) {
  constexpr char kDosEndOfFile = '\x1A';
  if (is_letter_or_digit(c) || is_high(c)) return false;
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

// The code of the opening that the text's first three points make, such as "D4", or nothing.
std::string_view code_of(std::string_view moves, Board board) {
  std::vector<Point> points;
  while (!moves.empty() && points.size() < 3) {
    const std::string_view word = take_word(moves, is_separator);
    if (!names_point(word)) continue;
    const Cell cell = cell_named(board, word);
    if (cell == kNoCell || std::ranges::count(points, point_of(board, cell)) > 0) return {};
    points.push_back(point_of(board, cell));
  }
  const Opening* opening = opening_of({board, points});
  return opening == nullptr ? "" : opening->code;
}

// A name may have words that look like points, if they are in capitals where the moves are not, or
// if they are the code of its opening.
bool can_name(std::string_view name, std::string_view moves, Board board) {
  const bool small_moves = std::ranges::none_of(moves, is_capital);
  while (!name.empty()) {
    const std::string_view word = take_word(name, is_separator);
    if (!names_point(word) || cell_named(board, word) == kNoCell) continue;
    if (!(small_moves && is_capital(word[0])) && fold(word) != fold(code_of(moves, board)))
      return false;
  }
  std::string_view rest = moves;
  const std::string_view first = take_word(rest, is_separator);
  return (first == "1" || names_point(first)) && opens_on_centre(moves, board);
}

// "Kagetsu: h8 h9 i9".
std::string_view without_name(std::string_view text, Board board) {
  const auto colon = text.find(':');
  if (colon == text.npos || colon != text.rfind(':')) return text;
  return can_name(text.substr(0, colon), text.substr(colon + 1), board) ? text.substr(colon + 1)
                                                                        : text;
}

// "black h8 h9 i9", as lists for machine learning have it.
std::string_view without_winner(std::string_view text) {
  constexpr std::array<std::string_view, 4> kWinners = {"black", "white", "draw", "unknown"};
  std::string_view rest = text;
  const std::string_view word = take_word(rest, is_separator);
  const bool winner = !names_point(word) && std::ranges::count(kWinners, fold(word)) > 0;
  return winner && !rest.starts_with(':') ? rest : text;
}

// A row of our own CSV, with its number, moves and openings: "7,h8 h9 i9 i8,D4 D6".
std::string_view without_other_cells(std::string_view text, Board board) {
  const std::string_view cells = after_all(text, is_digit);
  if (cells.size() == text.size() || cells.empty() || !is_among(",;|\t")(cells[0])) return text;
  const std::string_view moves = cells.substr(0, cells.rfind(cells[0]));
  const std::string_view code = code_of(moves, board);
  if (code.empty() || std::ranges::any_of(moves, is_capital)) return text;
  for (std::string_view codes = cells.substr(moves.size()); !codes.empty();) {
    if (take_word(codes, is_separator) == code) return moves;
  }
  return text;
}

// Reads the words of a line that names its points.
class PointParser {
 public:
  PointParser(std::string_view text, Board board, std::vector<Cell>& moves)
      : text_(trimmed(text, is_separator)), board_(board), moves_(moves) {}

  std::optional<Fault> parse() {
    for (; !text_.empty(); last_ = word_) {
      rest_ = text_;
      const bool turn = take_pass_or_swap();
      if (!turn) word_ = take_word(text_, is_separator);
      text_ = after_all(text_, is_separator);
      if (turn) continue;
      auto fault = names_point(word_.substr(0, 2)) ? take_point()
                   : is_digit(word_[0])            ? take_number()
                                                   : not_a_move(rest_);
      if (fault) return fault;
    }
    return {};
  }

 private:
  std::optional<Fault> take_point() {
    if (points_ == 0 && moves_.empty() && looks_like_a_code()) {
      if (word_ == code_of(text_, board_)) return {};
      return Fault{Cause::unreadable, quote(word_) +
                                          " may be a move or an opening's code; write a move like "
                                          "the others, and a colon after a name"};
    }
    if (points_++ > 0) {
      // A bracket or a slash is a separator only in a line that has had no other.
      const bool aside = is_among("([/")(*std::prev(word_.data()));
      if (aside && parted_plainly_) return may_be_an_alternative(rest_);
      parted_plainly_ |= !aside;
    }
    moves_.push_back(cell_named(board_, word_));
    if (moves_.back() == kNoCell) return off_board(board_, quote(word_));
    return {};
  }

  // "D4 h8 h9 i9".
  bool looks_like_a_code() const {
    return is_among("DI")(word_[0]) && text_.data() != word_.end() &&
           std::ranges::none_of(text_, is_capital) && opens_on_centre(text_, board_);
  }

  // The first number may be that of the game in a list. A later one must be the next move's, or
  // else it is a point that has lost its letter.
  std::optional<Fault> take_number() {
    if (!moves_.empty() && is_result(rest_)) {
      text_ = {};
      return {};
    }
    const bool in_order = numbers_next_move(value_of_digits(word_), moves_.size());
    const bool split = splits_a_word();
    if (split) moves_.pop_back();
    if (!(last_.empty() || in_order) || text_.empty() || split) return not_a_move(rest_);
    return {};
  }

  // As in "h1-2", which may be h12.
  bool splits_a_word() const {
    if (word_.size() > 1 || moves_.empty() || !names_point(last_) || last_.substr(1) != "1")
      return false;
    const std::string_view between(last_.end(), word_.begin());
    return between.find_first_of(" \t,") == between.npos && !rest_.substr(1).starts_with('.');
  }

  bool take_pass_or_swap() {
    if (text_.size() < 4 || !is_letter(text_[1])) return false;
    word_ = text_.substr(0, 4);
    const std::string name = fold(word_);
    if (name != "pass" && name != "swap") return false;
    text_.remove_prefix(word_.size());
    if (name == "pass") moves_.push_back(kPass);
    return true;
  }

  std::string_view text_;  // after the word
  std::string_view rest_;  // from the word on
  std::string_view word_;
  std::string_view last_;  // the word before
  Board board_;
  std::vector<Cell>& moves_;
  int points_ = 0;
  bool parted_plainly_ = false;
};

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
  if (moves.empty()) text = without_winner(without_name(without_other_cells(text, board), board));
  return PointParser(text, board, moves).parse();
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

bool is_result(std::string_view text) {
  constexpr std::array<std::string_view, 8> kResults = {"1-0", "0-1", "1/2-1/2", "0.5-0.5",
                                                        "1:0", "0:1", "1/2:1/2", "0.5:0.5"};
  return std::ranges::count(kResults, trimmed(text, is_separator)) > 0;
}

bool holds_moves(std::string_view text) {
  std::vector<Cell> moves;
  const auto fault = parse_ascii(in_ascii(text), Board(), moves);
  return moves.size() > (fault ? 2 : 1);
}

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
