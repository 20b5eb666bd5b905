#include "ratings/score.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/units.h"
#include "jouseki/error.h"

namespace jouseki::ratings {
namespace {

// A number with no sign. Any other punctuation than `point` has to part groups of three digits.
std::optional<double> read_size(std::string digits, char point) {
  const std::string groupers = {point == '.' ? ',' : '.', ' ', '\''};
  auto end = std::min(digits.find(point), digits.size());
  if (end < digits.size()) digits[end] = '.';
  for (; end > 4 && digits[0] != '0' && groupers.find(digits[end - 4]) != groupers.npos; end -= 4) {
    digits.erase(end - 4, 1);
  }
  if (digits.starts_with('-') || digits.find_first_of(groupers) < end) return {};
  const auto size = parse_number<double>(digits);
  return size && std::isfinite(*size) ? size : std::nullopt;
}

}  // namespace

std::optional<std::int32_t> whole_score(std::string_view text) {
  const int sign = text.starts_with('-') ? -1 : 1;
  const bool has_sign = text.starts_with('-') || text.starts_with('+');
  if (has_sign) text.remove_prefix(1);
  const bool mate = text.starts_with('m') || (has_sign && text.starts_with('v'));
  const auto size =
      text == "m*" ? kLongestMate : parse_number<std::int32_t>(text.substr(mate ? 1 : 0));
  if (!size || text.find('-') != text.npos || (mate && *size > kLongestMate)) return {};
  return sign * (mate ? kForcedWin - *size : *size);
}

Outcome outcome_of_score(std::string_view text, int margin, Numerals numerals) {
  std::string digits = fold(text);
  const Outcome win = digits.starts_with('-') ? Outcome::white_wins : Outcome::black_wins;
  const auto outcome = [&](double size) { return size > margin ? win : Outcome::even; };
  if (const auto whole = whole_score(digits)) return outcome(std::abs(*whole));

  if (digits.starts_with('-') || digits.starts_with('+')) digits.erase(0, 1);
  const auto english = read_size(digits, '.');
  const auto continental = read_size(digits, ',');
  if (english && continental && numerals == Numerals::unknown &&
      outcome(*english) != outcome(*continental)) {
    throw InputError(
        fmt::format("the score {} could be {} or {}; write scores as whole numbers "
                    "with no separator",
                    quote(text), *english, *continental));
  }
  if (english) return outcome(*english);
  if (continental) return outcome(*continental);
  throw InputError(quote(text) + " is not a score; write a number for Black, such as -35");
}

}  // namespace jouseki::ratings
