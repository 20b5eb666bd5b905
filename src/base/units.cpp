#include "base/units.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <map>

#include "base/text.h"
#include "jouseki/error.h"

namespace jouseki::inline base {
namespace {

// Three significant digits and the name of a power of 1,000.
template <std::size_t N>
std::string scaled(double value, const std::array<std::string_view, N>& units) {
  std::size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < N; ++unit) value /= 1000;
  return fmt::format("{:.3g} {}", value, units[unit]);
}

std::optional<double> take_number(std::string_view& text) {
  double number = 0;
  if (text.empty() || (!is_digit(text[0]) && text[0] != '.')) return {};
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
  if (error != std::errc()) return {};
  text.remove_prefix(end - text.data());
  return number;
}

// M:S or H:M:S.
std::optional<double> clock_seconds(std::string_view text) {
  double seconds = 0;
  for (int field = 0; field < 3; ++field) {
    const auto number = take_number(text);
    if (!number) return {};
    seconds = 60 * seconds + *number;
    if (text.empty()) return seconds;
    if (!text.starts_with(':')) return {};
    text.remove_prefix(1);
  }
  return {};
}

std::optional<double> unit_seconds(std::string_view text) {
  static const std::map<std::string_view, double> kUnits = {{"", 1},     {"ms", 1e-3}, {"s", 1},
                                                            {"sec", 1},  {"m", 60},    {"min", 60},
                                                            {"h", 3600}, {"d", 86400}};
  double seconds = 0;
  do {
    const auto number = take_number(text);
    const auto unit = kUnits.find(text.substr(0, text.find_first_of("0123456789")));
    if (!number || unit == kUnits.end()) return {};
    text.remove_prefix(unit->first.size());
    seconds += *number * unit->second;
  } while (!text.empty());
  return seconds;
}

}  // namespace

std::string with_commas(std::uint64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string format_bytes(double bytes) {
  return scaled<7>(bytes, {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"});
}

std::string format_duration(double seconds) {
  if (seconds < 10) return fmt::format("{:.2f} s", seconds);
  const auto whole = std::llround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  if (whole < 48 * 3600) return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
  return counted(std::llround(seconds / 86400), "day");
}

std::string format_share(std::uint64_t part, std::uint64_t whole) {
  if (part == 0) return "0%";
  if (part >= whole) return "100%";
  const double one_in = static_cast<double>(whole) / static_cast<double>(part);
  if (one_in <= 1000) return fmt::format("{:.3g}%", std::min(100 / one_in, 99.9));
  if (one_in < 999'500) return "1 in " + with_commas(std::llround(one_in));
  return "1 in " + scaled<4>(one_in / 1e6, {"million", "billion", "trillion", "quadrillion"});
}

std::string list_ranges(std::span<const std::uint64_t> numbers,
                        const std::function<std::string(std::uint64_t)>& name) {
  assert(std::ranges::is_sorted(numbers));
  constexpr int kMaxRanges = 12;
  std::string text;
  for (int range = 0; !numbers.empty(); ++range) {
    if (range == kMaxRanges) return text + " and " + with_commas(numbers.size()) + " more";
    std::size_t length = 1;
    while (length < numbers.size() && numbers[length] == numbers[0] + length) ++length;
    if (length == 2) length = 1;
    text += (range == 0 ? "" : ", ") + name(numbers[0]);
    if (length > 1) text += " to " + name(numbers[length - 1]);
    numbers = numbers.subspan(length);
  }
  return text;
}

double parse_duration(std::string_view text) {
  std::string plain = fold(text);
  std::erase(plain, ' ');
  const auto seconds = plain.find(':') == plain.npos ? unit_seconds(plain) : clock_seconds(plain);
  if (seconds) return *seconds;
  throw InputError(quote(text) + " is not a duration; write one like 90s, 15m, 1h30m or 01:30:00");
}

}  // namespace jouseki::inline base
