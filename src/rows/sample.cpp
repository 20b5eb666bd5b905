#include "rows/sample.h"

#include <algorithm>
#include <cassert>

#include "base/random.h"

namespace jouseki::rows {

std::vector<std::uint64_t> draw_sample(std::uint64_t population, std::uint64_t size,
                                       std::uint64_t seed) {
  assert(size <= population);
  const auto keep_all = [](std::vector<std::uint64_t>& /*drawn*/) {};
  if (size <= population / 2) return draw_sample(population, size, seed, keep_all);

  // Most draws would be repeats, so draw the numbers to leave out.
  const auto left_out = draw_sample(population, population - size, seed, keep_all);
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

std::vector<std::uint64_t> draw_sample(std::uint64_t population, std::uint64_t size,
                                       std::uint64_t seed, const SampleFilter& filter) {
  SplitMix64 random(seed);
  std::vector<std::uint64_t> chosen;
  chosen.reserve(size);
  // A round draws only as many as are missing, so it ends where drawing one by one would.
  while (chosen.size() < size) {
    std::vector<std::uint64_t> drawn(size - chosen.size());
    for (std::uint64_t& number : drawn) number = random.below(population);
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
