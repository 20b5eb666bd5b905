#include "import/move_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

#include "base/text.h"
#include "board/move_words.h"
#include "board/openings.h"
#include "import/formats/readers.h"
#include "import/stones_on_board.h"

namespace jouseki::importing {
namespace {

constexpr bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
constexpr auto is_separator = is_move_separator;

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
  // If the cells' separator also parts the moves, only its capital can tell a code from a move.
  const bool one_cell = std::ranges::count(moves, cells[0]) == 1;
  if (code.empty() || (!one_cell && std::ranges::any_of(moves, is_capital))) return text;
  for (std::string_view codes = cells.substr(moves.size()); !codes.empty();) {
    const std::string_view word = take_word(codes, is_separator);
    if (word == code || (one_cell && fold(word) == fold(code))) return moves;
  }
  return text;
}

// Reads the words of a line that names its points.
class PointParser {
 public:
  PointParser(std::string_view text, const ReadOptions& options, std::vector<Cell>& moves)
      : line_(trimmed(text, is_separator)),
        text_(line_),
        board_(options.board),
        starts_on_centre_(options.starts_on_centre),
        moves_(moves) {}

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
  // The 26 openings have codes such as D4 and I7, which are also the names of points.
  enum class Role { move, code, unclear };

  std::optional<Fault> take_point() {
    const bool may_be_code = is_among("DdIi")(word_[0]);
    const bool may_be_label = may_be_code || (starts_on_centre_ && is_capital(word_[0]));
    const Role role = moves_.empty() && may_be_label ? role_of_first_word()
                      : may_be_code                  ? role_of_later_word()
                                                     : Role::move;
    if (role == Role::code) return {};
    if (role == Role::unclear) {
      return Fault{
          Cause::unreadable,
          quote(word_) + " may be a move or an opening's code (a code needs a colon after it)"};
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
  Role role_of_first_word() const {
    const bool stands_out =
        text_.data() != word_.end() || (starts_on_centre_ && is_capital(word_[0]));
    if (!stands_out || !opens_on_centre(text_, board_)) return Role::move;
    if (is_digit(text_[0]) && !text_.starts_with('1')) return Role::move;  // "1. d4 2. h8"
    const bool fits = is_code(code_of(text_, board_));
    if (is_only_capital()) return fits ? Role::code : Role::unclear;
    if (fits && is_played_later()) return Role::code;
    // Where the first move is free, many variants are written "i9 h8 ...".
    if (word_ == "i9") return Role::move;
    if (fits && starts_on_centre_) return Role::code;
    return (fits || starts_on_centre_) && is_capital(word_[0]) ? Role::unclear : Role::move;
  }

  // "h8 h9 i9 i8 D4", or "H8 H9 I9 I8, D4".
  Role role_of_later_word() const {
    if (points_ < 3 || !names_point(last_)) return Role::move;
    const bool set_apart = text_.empty() && has_new_separator();
    const bool only_capital = is_only_capital();
    if (!(set_apart || only_capital) || !is_code(code_of(line_, board_))) return Role::move;
    return only_capital ? Role::code : Role::unclear;
  }

  bool is_code(std::string_view code) const { return fold(word_) == fold(code); }
  bool is_only_capital() const {
    return is_capital(word_[0]) && std::ranges::count_if(line_, is_capital) == 1;
  }
  bool is_played_later() const {
    for (std::string_view later = text_; !later.empty();) {
      if (is_code(take_word(later, is_separator))) return true;
    }
    return false;
  }
  // Whether what stands before the word has not yet parted any moves.
  bool has_new_separator() const {
    const std::string_view earlier(line_.begin(), last_.end());
    return std::any_of(last_.end(), word_.begin(), std::not_fn(is_among(earlier)));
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

  std::string_view line_;
  std::string_view text_;  // after the word
  std::string_view rest_;  // from the word on
  std::string_view word_;
  std::string_view last_;  // the word before
  Board board_;
  bool starts_on_centre_;
  std::vector<Cell>& moves_;
  int points_ = 0;
  bool parted_plainly_ = false;
};

std::optional<Fault> parse_points(std::string_view text, const ReadOptions& options,
                                  std::vector<Cell>& moves) {
  const Board board = options.board;
  if (moves.empty()) text = without_winner(without_name(without_other_cells(text, board), board));
  return PointParser(text, options, moves).parse();
}

std::optional<Fault> parse_ascii(std::string_view text, const ReadContext& context,
                                 std::vector<Cell>& moves) {
  return std::ranges::any_of(text, is_letter) ? parse_points(text, context.options, moves)
                                              : context.pairs.parse(text, moves);
}

// Whether a text that could not be decoded shows more of a game than a title would: two points,
// counting those that it goes on from, or the numbers of two pairs.
bool shows_moves(std::string_view text, std::size_t moves_before) {
  std::size_t points = moves_before;
  std::size_t numbers = 0;
  char last = ' ';
  for (const char c : text) {
    points += is_digit(c) && is_letter(last) ? 1 : 0;
    numbers += is_digit(c) && !is_digit(last) ? 1 : 0;
    last = c;
  }
  return points >= 2 || numbers >= 4;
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
  const std::string ascii = in_ascii(text);
  if (std::ranges::none_of(ascii, is_letter)) return holds_pairs(ascii);
  std::vector<Cell> moves;
  const auto fault = parse_points(ascii, {}, moves);
  return moves.size() > (fault ? 2 : 1);
}

std::optional<Fault> parse_moves(std::string_view text, const ReadContext& context,
                                 std::vector<Cell>& moves) {
  if (is_ascii(text)) return parse_ascii(text, context, moves);
  const std::size_t before = moves.size();
  const std::string utf8 = context.input.to_utf8(text);
  auto fault = parse_ascii(in_ascii(utf8), context, moves);
  if (!fault || !context.input.is_garbled(utf8)) return fault;
  // A remark after the last move, in whatever code page, hides no move.
  const bool hides_moves =
      utf8.find_first_of("0123456789", utf8.find(io::kReplacement)) != utf8.npos;
  if (hides_moves && shows_moves(utf8, before))
    refuse_garbled(context.input, "the moves " + quote(utf8));
  fault->what += "; " + context.input.encoding_fault();
  fault->remedy = {Remedy::name_encoding};
  return fault;
}

}  // namespace jouseki::importing
