#include "import/formats/sgf_scanner.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "base/units.h"
#include "board/move_words.h"
#include "import/formats/readers.h"

namespace jouseki::importing {
namespace {

constexpr std::size_t kLookAhead = 256;

constexpr bool is_capital_or_digit(char c) { return (c >= 'A' && c <= 'Z') || is_digit(c); }
constexpr bool is_small(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_in_name(char c) { return is_capital_or_digit(c) || is_small(c); }
constexpr bool is_bracket(char c) { return c == ';' || c == '(' || c == ')'; }

// Whether the text starts with a value, or a name and a value, as far as it goes.
bool starts_property(std::string_view text) {
  text = after_all(after_all(text, is_in_name), is_space);
  return text.empty() || text.front() == '[';
}

// The same after any brackets and nodes.
bool leads_to_property(std::string_view text) {
  return starts_property(after_all(text, [](char c) { return is_space(c) || is_bracket(c); }));
}

// Whether the '(' that the text starts with is SGF's, and not that of a remark.
bool opens_branch(std::string_view text) {
  text = after_all(text.substr(1, kLookAhead), is_space);
  return starts_property(text) || is_bracket(text[0]);
}

// Such as "hh" or "h8", and the same as a corner of a rectangle.
bool is_point(std::string_view value) {
  value = trimmed(value.substr(0, value.find(':')));
  return names_point(value) || (value.size() == 2 && is_letter(value[0]) && is_letter(value[1]));
}

// Whether the text starts with a letter and a point in square brackets.
bool starts_stone(std::string_view text) {
  if (text.size() < 2 || !is_letter(text[0]) || text[1] != '[') return false;
  const std::size_t end = text.substr(0, 8).find(']');
  return end != text.npos && is_point(text.substr(2, end - 2));
}

// Whether SGF goes on here, after stray text that may have brackets of its own.
bool ends_stray(std::string_view text) {
  text = text.substr(0, kLookAhead);
  if (is_capital_or_digit(text[0]) && !is_digit(text[0]))
    return after_all(text, is_capital_or_digit).starts_with('[');
  if (text[0] == ')') {
    text = after_all(text, [](char c) { return c == ')' || is_space(c); });
    return text.empty() || starts_sgf(text);
  }
  return text[0] == ';' ? leads_to_property(text) : starts_sgf(text);
}

// Whether the ']' between the two texts ends the value that `before` starts.
bool ends_value(std::string_view before, std::string_view after) {
  const std::size_t backslashes = before.size() - before_all(before, is_among("\\")).size();
  before.remove_suffix(backslashes);
  const std::string_view high = before.substr(before_all(before, is_high).size());
  // After an odd number of high bytes that are not UTF-8, the '\' or the ']' may be the second byte
  // of a character.
  if (high.size() % 2 == 1 && !io::is_utf8(high))
    return leads_to_property(after.substr(0, kLookAhead));
  return backslashes % 2 == 0;
}

// The '[' that the ']' after the text would close, or npos.
std::size_t find_open_bracket(std::string_view text) {
  if (text.find('[') == text.npos) return text.npos;
  int depth = 1;
  for (std::size_t at = text.size(); at-- > 0;) {
    depth += text[at] == ']' ? 1 : text[at] == '[' ? -1 : 0;
    if (depth == 0) return at;
  }
  return text.npos;
}

// If the value's ']' belongs to a later property, as in "C[note;W[hh]", where SGF goes on in it.
std::size_t find_lost_end(std::string_view value) {
  const std::size_t open = find_open_bracket(value);
  if (open == value.npos) return open;
  const std::string_view to_name = before_all(value.substr(0, open), is_capital_or_digit);
  const std::string_view name = value.substr(to_name.size(), open - to_name.size());
  const std::string_view text =
      before_all(to_name, [](char c) { return is_space(c) || is_bracket(c); });
  const bool starts_node = to_name.find(';', text.size()) != value.npos;
  const bool stone =
      (name.ends_with('B') || name.ends_with('W')) && is_point(value.substr(open + 1));
  return (!name.empty() && (starts_node || text.empty())) || stone ? text.size() : value.npos;
}

}  // namespace

bool starts_sgf(std::string_view text) {
  text = text.substr(0, kLookAhead);
  if (!text.starts_with('(')) return false;
  const std::string_view rest = after_all(text.substr(1), is_space);
  constexpr std::array<std::string_view, 5> kOfTheRoot = {"GM[", "FF[", "SZ[", "CA[", "AP["};
  const bool bare_root = std::ranges::count(kOfTheRoot, rest.substr(0, 3)) > 0;
  return bare_root ||
         (!rest.empty() && is_bracket(rest[0]) && rest[0] != ')' && leads_to_property(rest));
}

SgfScanner::Found SgfScanner::find_game() {
  // A second ')' shows that the game was closed too early, and so that its last variations were
  // taken for games.
  bool after_game = token_size_ > 0 && input_.peek().starts_with(')');
  input_.skip(std::exchange(token_size_, 0));
  for (bool line_start = true;; input_.skip(1)) {
    const std::string_view text = input_.peek(kLookAhead).substr(0, kLookAhead);
    if (text.empty()) return Found::end;
    if (text[0] == '(' &&
        (after_all(text.substr(1), is_space).starts_with(';') || starts_sgf(text)))
      return Found::game;
    if (is_space(text[0])) {
      line_start |= text[0] == '\n';
    } else if (starts_stone(text) || (std::exchange(after_game, false) && text[0] == ')') ||
               (std::exchange(line_start, false) && starts_list(text))) {
      token_size_ = text[0] == ')' ? 1 : 2;
      return Found::moves;
    }
  }
}

SgfScanner::Token SgfScanner::next() {
  if (std::exchange(astray_, false)) {
    skip_stray();
  } else {
    input_.skip(token_size_);
  }
  for (;;) {
    const std::string_view text = input_.peek();
    token_size_ = text.empty() ? 0 : 1;
    if (text.empty()) return Token::end;
    const char c = text.front();
    if (c == '[' && !property_.empty()) return scan_value();
    if (is_bracket(c) && (c != '(' || opens_branch(input_.peek(kLookAhead)))) {
      property_.clear();
      return c == ';' ? Token::node : c == '(' ? Token::open : Token::close;
    }
    if (is_space(c)) {
      input_.skip(1);
    } else if (!is_in_name(c) || !scan_name()) {
      property_.clear();
      astray_ = true;
      return Token::stray;
    }
  }
}

void SgfScanner::skip_stray() {
  std::size_t open = input_.peek().starts_with('(') ? 1 : 0;  // its own brackets
  for (input_.skip(token_size_);; input_.skip(1)) {
    const std::string_view text = input_.peek(kLookAhead);
    if (text.empty()) return;
    if (text[0] == ')' && open > 0) {
      --open;
    } else if (ends_stray(text)) {
      return;
    }
    open += text[0] == '(' ? 1 : 0;
  }
}

// Old files pad names with small letters, as in AddBlack, and some have only small ones.
bool SgfScanner::scan_name() {
  const std::string_view text = input_.peek(kLookAhead).substr(0, kLookAhead);
  const std::string_view name = text.substr(0, text.size() - after_all(text, is_in_name).size());
  token_size_ = name.size();
  if (!starts_property(text.substr(name.size()))) return false;
  property_.clear();
  for (const char c : name) {
    if (is_capital_or_digit(c)) property_ += c;
  }
  if (property_.empty()) {
    for (const char c : name) property_ += static_cast<char>(c - 'a' + 'A');
  }
  constexpr std::string_view kStandard = "PB PW BR WR BT WT BC WC BL WL OB OW BM TB TW LB VW";
  odd_name_ = name.size() == 1
                  ? !is_among("CNLM")(property_[0])
                  : name.find_first_of("BWbw") != name.npos &&
                        (name.size() > 2 || kStandard.find(property_) == kStandard.npos);
  input_.skip(name.size());
  return true;
}

bool SgfScanner::may_be_a_move() const { return odd_name_ && is_point(value_); }

// The offset of the ']' that ends the value that is next in the input.
std::size_t SgfScanner::find_end_of_value() {
  for (std::size_t from = 1;;) {
    const std::string_view text = input_.peek(from + kLookAhead);
    if (from == text.size())
      throw InputError(input_.location() + ": the file is cut short in this value");
    const std::size_t end = std::min(text.find(']', from), text.size());
    if (end > kLongestValue) {
      throw InputError(input_.location() + ": the value is longer than the limit of " +
                       with_commas(kLongestValue) + " bytes");
    }
    from = std::min(end + 1, text.size());
    if (end == text.size()) continue;
    const std::string_view around = input_.peek(end + kLookAhead);
    if (ends_value(around.substr(1, end - 1), around.substr(end + 1))) return end;
  }
}

SgfScanner::Token SgfScanner::scan_value() {
  // Nearly every value is a point, and needs no thought.
  const std::string_view text = input_.peek(kLookAhead);
  const bool point = text.size() > 4 && is_small(text[1]) && is_small(text[2]) && text[3] == ']' &&
                     is_bracket(text[4]);
  const std::size_t end = point ? 3 : find_end_of_value();
  value_ = input_.peek().substr(1, end - 1);
  const std::size_t lost_end = point ? value_.npos : find_lost_end(value_);
  token_size_ = 1 + std::min(lost_end, end);
  return lost_end == value_.npos ? Token::value : Token::unclosed;
}

}  // namespace jouseki::importing
