#include "rows/sample.h"

#include <algorithm>
#include <cassert>

namespace jouseki::rows {

std::vector<std::uint64_t> draw_sample(std::uint64_t population, std::uint64_t size,
                                       std::uint64_t seed) {
  assert(size <= population);
  const auto keep_all = [](std::vector<std::uint64_t>& /*drawn*/) {};
  SplitMix64 random(seed);
  const Draw draw = numbers_below(population, random);
  if (size <= population / 2) return draw_distinct(size, draw, keep_all);

  // Most draws would be repeats, so draw the numbers to leave out.
  const auto left_out = draw_distinct(population - size, draw, keep_all);
  std::vector<std::uint64_t> chosen;
  chosen.reserve(size);
  auto next_out = left_out.begin();
  for (std::uint64_t number = 0; number < population; ++number) {
    if (next_out != left_out.end() && *next_out == number) {
      ++next_out;
    } else {
      chosen.push_back(number);
    }
  }
  return chosen;
}

Draw numbers_below(std::uint64_t population, SplitMix64& random) {
  return [population, &random](std::uint64_t draws) {
    std::vector<std::uint64_t> drawn(draws);
    for (std::uint64_t& number : drawn) number = random.below(population);
    return drawn;
  };
}

std::vector<std::uint64_t> draw_distinct(std::uint64_t size, const Draw& draw,
                                         const SampleFilter& filter, DrawLimits limits) {
  std::vector<std::uint64_t> chosen;
  chosen.reserve(size);
  // A round draws no more than are missing, so it ends where drawing one by one would.
  for (std::uint64_t left = limits.in_all; chosen.size() < size && left > 0;) {
    const auto draws = std::min<std::uint64_t>({size - chosen.size(), limits.at_once, left});
    left -= draws;
    std::vector<std::uint64_t> drawn = draw(draws);
    std::ranges::sort(drawn);
    drawn.erase(std::unique(drawn.begin(), drawn.end()), drawn.end());
    std::erase_if(drawn, [&](std::uint64_t n) { return std::ranges::binary_search(chosen, n); });
    filter(drawn);
    const auto added = chosen.insert(chosen.end(), drawn.begin(), drawn.end());
    std::inplace_merge(chosen.begin(), added, chosen.end());
  }
  return chosen;
}

}  // namespace jouseki::rows
