// Numbers, sizes and durations as people read and write them.
#pragma once

#include <charconv>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace jouseki::inline base {

// Such as "5,744,127,669".
std::string with_commas(std::uint64_t number);
// Such as "1 rank" or "1,024 ranks". The plural adds an s.
std::string counted(std::uint64_t number, std::string_view noun);
// Such as "390 MB", in powers of 1,000.
std::string format_bytes(double bytes);
// Such as "0.42 s", "3 min 20 s" or "2 h 05 min".
std::string format_duration(double seconds);
// Such as "12.5%". A tiny share reads "1 in 10 million", and only a whole one reads "100%".
std::string format_share(std::uint64_t part, std::uint64_t whole);
// Such as "0, 3 to 7, 9", with a name for each number. Requires ascending numbers.
std::string list_ranges(std::span<const std::uint64_t> numbers,
                        const std::function<std::string(std::uint64_t)>& name);

// Nothing unless all of the text is a number that fits the type.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return {};
  return number;
}
// Seconds from "90", "90s", "500ms", "15m", "1h30m", "2d" or "01:30:00". Throws InputError.
double parse_duration(std::string_view text);

}  // namespace jouseki::inline base
