#include "score_files/cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.h"
#include "base/units.h"
#include "import/evaluation.h"
#include "jouseki/error.h"

namespace jouseki::score_files {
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

std::optional<Score> verdict_named(std::string_view word) {
  for (const Verdict verdict : {Verdict::black_wins, Verdict::white_wins, Verdict::even}) {
    if (word == name_of(verdict)) return Score::of(verdict);
  }
  return {};
}

}  // namespace

Score read_score(std::string_view text, int margin, Numerals numerals) {
  std::string digits = fold(text);
  if (const auto whole = scores::whole_score(digits)) return {*whole};
  if (const auto verdict = verdict_named(digits)) return *verdict;
  if (digits.find('%') != digits.npos) {
    throw InputError(
        quote(text) +
        " is a win rate, not a score; if it is Black's chance, name the column 'winrate'");
  }

  const int sign = digits.starts_with('-') ? -1 : 1;
  const auto score = [&](double size) {
    constexpr double kLargest = std::numeric_limits<std::int32_t>::max();
    return Score{sign * static_cast<std::int32_t>(std::min(std::ceil(size), kLargest))};
  };
  if (digits.starts_with('-') || digits.starts_with('+')) digits.erase(0, 1);
  const auto english = read_size(digits, '.');
  const auto continental = read_size(digits, ',');
  if (english && continental && numerals == Numerals::unknown &&
      score(*english).verdict(margin) != score(*continental).verdict(margin)) {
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

Score read_win_rate(std::string_view text) {
  std::string digits = fold(text);
  if (const auto verdict = verdict_named(digits)) return *verdict;
  const bool percent = digits.ends_with('%');
  if (percent) digits.pop_back();
  std::ranges::replace(digits, ',', '.');  // A chance has no thousands to part.
  const auto number = parse_number<double>(trimmed(after_all(digits, is_among("+"))));
  const double chance = number.value_or(-1) / (percent ? 100 : 1);
  if (chance >= 0 && chance <= 1) return {importing::score_of_chance(chance)};
  throw InputError(quote(text) +
                   " is not a win rate; write Black's chance as a fraction from 0 to 1, such as "
                   "0.65, or with a percent sign, such as 65%");
}

std::uint64_t read_limit(std::string_view text, std::uint64_t most, Numerals numerals) {
  if (text.empty() || fold(text) == "na") return 0;
  const auto whole = [&](char point) {
    const auto size = read_size(fold(text), point);
    return size && *size == std::floor(*size) && *size <= static_cast<double>(most)
               ? std::optional(static_cast<std::uint64_t>(*size))
               : std::nullopt;
  };
  const auto english = whole('.');
  const auto continental = numerals == Numerals::english ? std::nullopt : whole(',');
  if (english && continental && english != continental) {
    throw InputError(fmt::format("the effort {} could be {} or {}; write it with no separator",
                                 quote(text), *english, *continental));
  }
  if (english || continental) return english ? *english : *continental;
  throw InputError(fmt::format("{} is not an effort; write a whole number up to {}, or nothing",
                               quote(text), most));
}

}  // namespace jouseki::score_files
