#include "count/overlap.h"

#include <algorithm>

#include "board/cells.h"
#include "jouseki/count.h"
#include "rules/squares.h"

namespace jouseki::counting {
namespace {

// Each stone on the rim of its square, where there is room for all eight. An ending that has this
// variant is at least as wide at every place, and so has all the others too.
Position outermost_line(const Ending& ending) {
  const Board board = ending.board();
  Position line(board);
  for (const int side : ending.squares()) {
    auto cell = static_cast<Cell>(side == 1 ? 0 : (side - 2) * (side - 2));
    while (line.occupied(point_of(board, cell))) ++cell;
    line.play(point_of(board, cell));
  }
  return line;
}

}  // namespace

std::optional<Ending> common_ending(const Ending& a, const Ending& b) {
  if (a.board() != b.board() || a.moves() != b.moves()) return {};
  std::vector<int> sides = rules::sorted_squares(a);
  std::ranges::transform(sides, rules::sorted_squares(b), sides.begin(),
                         [](int x, int y) { return std::min(x, y); });
  if (std::ranges::count(sides, 1) > 1) return {};
  return Ending(sides, a.board());
}

std::uint64_t count_overlap(const Rule& a, const Rule& b) {
  std::uint64_t variants = 0;
  for (const Ending& ending : a.endings()) {
    const Ending* other = b.ending(ending.moves());
    if (other == nullptr) continue;
    if (const auto common = common_ending(ending, *other)) variants += count(*common).variants;
  }
  return variants;
}

std::optional<Position> variant_only_in(const Rule& a, const Rule& b) {
  assert(a.board() == b.board());
  for (const Ending& ending : a.endings()) {
    const Position line = outermost_line(ending);
    if (!b.contains(line)) return line;
  }
  return {};
}

}  // namespace jouseki::counting
