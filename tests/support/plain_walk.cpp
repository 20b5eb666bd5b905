#include <tbb/parallel_for.h>

#include "support/plain.h"

namespace jouseki::testing {
namespace {

// The sorted stones of an image, as one number. The lengths are constants so that the compiler can
// unroll the sorting, which then has no branch.
template <int Size>
std::uint64_t sorted_image(Symmetry g, const Stones& stones) {
  std::array<unsigned, Size> cells{};
  for (int i = 0; i < Size; ++i) {
    cells[i] = image(g, stones[i]);
    for (int j = i; j >= 2; j -= 2) {
      const unsigned low = std::min(cells[j - 2], cells[j]);
      cells[j] = std::max(cells[j - 2], cells[j]);
      cells[j - 2] = low;
    }
  }
  std::uint64_t number = 0;
  for (const unsigned cell : cells) number = number << 8 | cell;
  return number;
}

template <int Size>
bool is_canonical(const Stones& stones) {
  const std::uint64_t own = sorted_image<Size>(0, stones);
  for (Symmetry g = 1; g < kSymmetries; ++g) {
    if (sorted_image<Size>(g, stones) < own) return false;
  }
  return true;
}

// The first `given` stones are the prefix.
template <int Size>
std::uint64_t count_from(const rules::Limits& limits, Stones stones, int given) {
  if constexpr (Size < kMaxMoves) {
    if (Size < limits.moves) {
      const int first = Size < given ? stones[Size] : Size < 2 ? 0 : stones[Size - 2] + 1;
      const int last = Size < given ? first + 1 : limits.cells[Size];
      std::uint64_t variants = 0;
      for (int cell = first; cell < last; ++cell) {
        bool taken = false;
        for (int other = 1 - Size % 2; other < Size; other += 2) taken |= stones[other] == cell;
        stones[Size] = static_cast<Cell>(cell);
        if (taken || !is_canonical<Size + 1>(stones)) continue;
        variants += count_from<Size + 1>(limits, stones, given);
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
    counts[i] = run_on(best_isa(), [&] {
      return count_from<0>(limits, unpack(prefixes[i]), stones_in(prefixes[i]));
    });
  });
  return counts;
}

}  // namespace jouseki::testing
