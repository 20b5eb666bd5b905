#include "cli/options/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.h"
#include "jouseki/error.h"

namespace jouseki::cli {
namespace {

// We print numbers as 10,000, so people paste them back that way.
std::string without_separators(std::string text) {
  if (text.starts_with('0')) return text;
  for (auto at = std::ssize(text) - 4; at > 0 && (text[at] == ',' || text[at] == '_'); at -= 4) {
    text.erase(at, 1);
  }
  return text;
}

template <class Number>
Number read_number(const std::string& text, std::string_view kind) {
  const std::string digits = std::is_integral_v<Number> ? without_separators(fold(text)) : text;
  Number number{};
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error == std::errc::result_out_of_range) throw InputError(quote(text) + " is too large");
  if (error != std::errc() || end != digits.data() + digits.size() || !std::isfinite(number)) {
    throw InputError(quote(text) + " is not " + std::string(kind));
  }
  return number;
}

}  // namespace

void read_value(const std::string& text, std::string& value) {
  if (text.empty()) throw InputError("the value is empty");
  value = text;
}

void read_value(const std::string& text, double& value) {
  value = read_number<double>(text, "a number such as 0.95");
}

// Only counts are large enough to want commas. In a margin or a shift, 5,100 is likelier a list.
void read_value(const std::string& text, int& value) {
  if (fold(text).find(',') != text.npos) {
    throw InputError(quote(text) + " may be a list; give one whole number, without commas");
  }
  value = read_number<int>(text, "a whole number");
}

void read_value(const std::string& text, std::uint64_t& value) {
  value = read_number<std::uint64_t>(text, "a whole number of 0 or more");
}

void read_value(const std::string& text, Board& value) {
  value = Board(read_number<int>(text, "a whole number"));
}

void read_value(const std::string& text, protocol::OfferSymmetry& value) {
  using enum protocol::OfferSymmetry;
  if (fold(text) != name_of(shape) && fold(text) != name_of(board)) {
    throw InputError(quote(text) + " is neither shape nor board");
  }
  value = fold(text) == name_of(shape) ? shape : board;
}

void read_value(const std::string& text, scores::Ruleset& value) {
  value = scores::ruleset_named(text);
}

void read_value(const std::string& text, importing::Format& value) {
  value = importing::format_named(text);
}

void check_one_standard_input(std::initializer_list<std::vector<std::string>> lists) {
  std::ptrdiff_t readers = 0;
  for (const std::vector<std::string>& files : lists) readers += std::ranges::count(files, "-");
  if (readers > 1) throw InputError("standard input can be read only once");
}

int read_distance(const std::string& text) {
  int distance = 0;
  read_value(text, distance);
  if (distance < 0) throw InputError("it cannot be negative");
  return distance;
}

void check_obvious(std::optional<int> obvious, int margin) {
  if (!obvious || obvious > margin) return;
  throw InputError(fmt::format(
      "--obvious must exceed the margin of {}, or even variants would count as known; try {}",
      margin, std::max(3L * margin, 1L)));
}

}  // namespace jouseki::cli
