#include "base/ranges.h"

#include "base/units.h"

namespace jouseki::inline base {

std::string list_ranges(std::span<const std::uint64_t> numbers,
                        const std::function<std::string(std::uint64_t)>& name) {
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

}  // namespace jouseki::inline base
