#include "import/formats/sgf_scanner.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "base/units.h"
#include "import/formats/readers.h"

namespace jouseki::importing {
namespace {

constexpr std::size_t kLookAhead = 256;

constexpr bool is_capital(char c) { return (c >= 'A' && c <= 'Z') || is_digit(c); }
constexpr bool is_small(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_in_name(char c) { return is_capital(c) || is_small(c); }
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

bool starts_game(std::string_view text) {
  text = text.substr(0, kLookAhead);
  if (!text.starts_with('(')) return false;
  const std::string_view rest = after_all(text.substr(1), is_space);
  constexpr std::array<std::string_view, 5> kOfTheRoot = {"GM[", "FF[", "SZ[", "CA[", "AP["};
  const bool bare_root = std::ranges::count(kOfTheRoot, rest.substr(0, 3)) > 0;
  return bare_root ||
         (!rest.empty() && is_bracket(rest[0]) && rest[0] != ')' && leads_to_property(rest));
}

// Whether the ']' between the two texts ends the value that `before` starts.
bool ends_value(std::string_view before, std::string_view after) {
  after = after_all(after.substr(0, kLookAhead), is_space);
  const std::size_t backslashes = before.size() - before_all(before, is_among("\\")).size();
  before.remove_suffix(backslashes);
  const std::string_view high = before.substr(before_all(before, is_high).size());
  // After an odd number of high bytes that are not UTF-8, the '\' or the ']' may be the second byte
  // of a character. Then only the text that follows can decide.
  if (high.size() % 2 == 1 && !io::is_utf8(high)) {
    return leads_to_property(after);
  }
  return backslashes % 2 == 0 && (after.empty() || is_bracket(after[0]) || starts_property(after));
}

}  // namespace

std::size_t find_sgf_game(std::string_view text) {
  auto at = text.find('(');
  while (at != text.npos && !starts_game(text.substr(at))) at = text.find('(', at + 1);
  return at;
}

bool SgfScanner::find_game_or_move() {
  input_.skip(std::exchange(token_size_, 0));
  for (;;) {
    const std::string_view text = input_.peek(kLookAhead);
    if (text.empty()) return false;
    if (starts_game(text) || text.starts_with(";B[") || text.starts_with(";W[")) return true;
    input_.skip(std::min(text.find_first_of("(;", 1), text.size()));
  }
}

SgfScanner::Token SgfScanner::next() {
  input_.skip(token_size_);
  for (;;) {
    const std::string_view text = input_.peek();
    token_size_ = text.empty() ? 0 : 1;
    if (text.empty()) return Token::end;
    const char c = text.front();
    if (c == '[') {
      scan_value();
      return Token::value;
    }
    if (is_bracket(c)) {
      property_.clear();
      return c == ';' ? Token::node : c == '(' ? Token::open : Token::close;
    }
    if (is_in_name(c)) {
      if (!scan_name()) return Token::junk;
    } else if (is_space(c)) {
      input_.skip(1);
    } else {
      return Token::junk;
    }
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
    if (is_capital(c)) property_ += c;
  }
  if (property_.empty()) {
    for (const char c : name) property_ += static_cast<char>(c - 'a' + 'A');
  }
  input_.skip(name.size());
  return true;
}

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

void SgfScanner::scan_value() {
  // Nearly every value is a point, and needs no thought.
  const std::string_view text = input_.peek(kLookAhead);
  const bool point = text.size() > 4 && is_small(text[1]) && is_small(text[2]) && text[3] == ']' &&
                     is_bracket(text[4]);
  const std::size_t end = point ? 3 : find_end_of_value();
  value_ = input_.peek().substr(1, end - 1);
  token_size_ = end + 1;
}

}  // namespace jouseki::importing
