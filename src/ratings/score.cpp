#include "ratings/score.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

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

Score read_score(std::string_view text, int margin, Numerals numerals) {
  std::string digits = fold(text);
  if (const auto whole = whole_score(digits)) return {*whole};
  if (digits == "black") return Score::verdict(Outcome::black_wins);
  if (digits == "white") return Score::verdict(Outcome::white_wins);
  if (digits == "even") return Score::verdict(Outcome::even);

  const int sign = digits.starts_with('-') ? -1 : 1;
  const auto score = [&](double size) {
    constexpr double kLargest = std::numeric_limits<std::int32_t>::max();
    return Score{sign * static_cast<std::int32_t>(std::min(std::ceil(size), kLargest))};
  };
  if (digits.starts_with('-') || digits.starts_with('+')) digits.erase(0, 1);
  const auto english = read_size(digits, '.');
  const auto continental = read_size(digits, ',');
  if (english && continental && numerals == Numerals::unknown &&
      score(*english).outcome(margin) != score(*continental).outcome(margin)) {
    throw InputError(
        fmt::format("the score {} could be {} or {}; write scores as whole numbers "
                    "with no separator",
                    quote(text), *english, *continental));
  }
  if (english) return score(*english);
  if (continental) return score(*continental);
  throw InputError(
      quote(text) +
      " is not a score; write a number for Black, such as -35, or black, white or even");
}

}  // namespace jouseki::ratings
