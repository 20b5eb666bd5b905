#include <tbb/parallel_for.h>

#include "support/plain.h"

namespace jouseki::testing {
namespace {

// The lengths are constants only so that the compiler can unroll the sorting.
template <int Size>
bool is_canonical(const Stones& stones) {
  for (Symmetry g = 1; g < kSymmetries; ++g) {
    Stones turned{};
    for (int i = 0; i < Size; ++i) turned[i] = image(g, stones[i]);
    if (pack(turned, Size) < pack(stones, Size)) return false;
  }
  return true;
}

// The first `given` stones are the prefix.
template <int Size>
std::uint64_t count_from(const rules::Limits& limits, Stones stones, int given) {
  if constexpr (Size < kMaxMoves) {
    if (Size < given) return count_from<Size + 1>(limits, stones, given);
    if (Size < limits.moves) {
      std::uint64_t variants = 0;
      for (int cell = Size < 2 ? 0 : stones[Size - 2] + 1; cell < limits.cells[Size]; ++cell) {
        if (std::count(stones.begin(), stones.begin() + Size, cell) > 0) continue;
        stones[Size] = static_cast<Cell>(cell);
        if (is_canonical<Size + 1>(stones)) variants += count_from<Size + 1>(limits, stones, given);
      }
      return variants;
    }
  }
  return 1;
}

}  // namespace

std::vector<std::uint64_t> count_under_plainly(const Ending& ending,
                                               std::span<const Key> prefixes) {
  const rules::Limits limits(ending);
  std::vector<std::uint64_t> counts(prefixes.size());
  tbb::parallel_for(std::size_t{0}, prefixes.size(), [&](std::size_t i) {
    Stones stones{};
    for (int place = 0; place < kMaxMoves; ++place) stones[place] = stone_in(prefixes[i], place);
    counts[i] = count_from<0>(limits, stones, stones_in(prefixes[i]));
  });
  return counts;
}

}  // namespace jouseki::testing
