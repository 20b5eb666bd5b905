// Burnside's lemma, over the positions up to translation. Each of those that a symmetry leaves
// unchanged is counted in one standard place: centred in any direction that the symmetry reverses,
// and otherwise pushed against the edge. A centre may lie on a line or between two, so a centred
// position lies in a box whose side is the board's, or one less.
#include "count/shapes.h"

#include <algorithm>

#include "count/ways.h"

namespace jouseki::counting {

std::optional<std::uint64_t> count_shapes(const Ending& ending) {
  const int n = ending.board().size();
  if (std::ranges::min(ending.squares()) < n) return {};

  // The positions in a box that a symmetry leaves unchanged, if it fixes some of the box's points
  // and moves the others in cycles of one length.
  const ByColour<int> stones = stones_after(ending.moves());
  const auto unchanged = [&](int points, int fixed, int length) {
    const WaysToFill ways = with_cycles(kNothingFilled, fixed, 1, stones);
    return with_cycles(ways, (points - fixed) / length, length, stones)[stones[0]][stones[1]];
  };
  const auto any = [&](int width, int height) {
    return colourings(width * height, stones[0], stones[1]);
  };
  const auto turned = [&](int width, int height, int length) {
    return unchanged(width * height, width * height % 2, length);
  };
  const auto mirrored = [&](int width, int height) {
    return unchanged(width * height, width % 2 * height, 2);
  };
  const auto transposed = [&](int side) { return unchanged(side * side, side, 2); };

  // The positions that touch an edge are all of them, less those that fit a box without that edge.
  std::uint64_t sum = any(n, n) + any(n - 1, n - 1) - 2 * any(n, n - 1);
  sum += 2 * (transposed(n) - transposed(n - 1));
  for (const int width : {n - 1, n}) {
    sum += 2 * (mirrored(width, n) - mirrored(width, n - 1));
    sum += turned(width, n, 2) + turned(width, n - 1, 2);
    sum += 2 * turned(width, width, 4);
  }
  return sum / kSymmetries;
}

std::optional<std::uint64_t> count_shapes(const Rule& rule) {
  std::uint64_t all = 0;
  for (const Ending& ending : rule.endings()) {
    const auto shapes = count_shapes(ending);
    if (!shapes) return {};
    all += *shapes;
  }
  return all;
}

}  // namespace jouseki::counting
