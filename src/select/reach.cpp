#include "select/reach.h"

#include <algorithm>
#include <utility>

namespace jouseki::select {
namespace {

constexpr int kEdge = Board::kMaxSize / 2;

// For each axis, the cells in its first so many lines.
constexpr auto kLinesBelow = [] {
  std::array<std::array<Bitboard, Board::kMaxSize + 1>, 2> lines{};
  for (int cell = 0; cell < kCells; ++cell) {
    const Offset at = offset_of(static_cast<Cell>(cell));
    for (int count = 0; count <= Board::kMaxSize; ++count) {
      if (at.x + kEdge < count) lines[0][count] |= Bitboard::of(static_cast<Cell>(cell));
      if (at.y + kEdge < count) lines[1][count] |= Bitboard::of(static_cast<Cell>(cell));
    }
  }
  return lines;
}();

}  // namespace

Bitboard cells_in_window(int span, const Stones& stones, int count) {
  Bitboard cells = Bitboard::below(kCells);
  for (const int axis : {0, 1}) {
    int least = Board::kMaxSize;
    int most = -1;
    for (int i = 0; i < count; ++i) {
      const Offset at = offset_of(stones[i]);
      const int line = (axis == 0 ? at.x : at.y) + kEdge;
      least = std::min(least, line);
      most = std::max(most, line);
    }
    if (most - least >= span) return {};
    cells &= kLinesBelow[axis][std::min(least + span, Board::kMaxSize)] -
             kLinesBelow[axis][std::max(most - span + 1, 0)];
  }
  return cells;
}

Reach::Reach(int moves, std::vector<rules::Through> positions, std::optional<int> span)
    : moves_(moves), positions_(std::move(positions)), span_(span) {}

Bitboard Reach::cells_at(int place, const Stones& stones) const {
  Bitboard cells = cells_near(stones, place, {});
  for (const rules::Through& position : positions_) cells &= cells_towards(position, place, stones);
  return cells;
}

Bitboard Reach::cells_near(Stones stones, int count, const Bitboard& missing) const {
  if (!span_) return Bitboard::below(kCells);
  missing.for_each([&](Cell cell) { stones[count++] = cell; });
  return cells_in_window(*span_, stones, count);
}

Bitboard Reach::cells_towards(const rules::Through& position, int place,
                              const Stones& stones) const {
  std::array<Bitboard, 2> placed;
  std::array<Bitboard, 2> passed;
  for (int i = 0; i < place; ++i) {
    placed[i % 2] |= Bitboard::of(stones[i]);
    passed[i % 2] = Bitboard::below(stones[i]);
  }
  const int mover = place % 2;
  const int own_places = (moves_ - place + 1) / 2;
  const int other_places = (moves_ - place) / 2;
  Bitboard cells;
  for (const rules::Through::Image& image : position.images()) {
    const Bitboard own = image.stones[mover] - placed[mover];
    const Bitboard other = image.stones[1 - mover] - placed[1 - mover];
    if (!((own & passed[mover]) | (other & passed[1 - mover])).empty()) continue;
    if (own.size() > own_places || other.size() > other_places) continue;
    Bitboard open = cells_near(stones, place, own | other);
    if (!own.empty()) {
      open &=
          own.size() < own_places ? Bitboard::below(own.first() + 1) : Bitboard::of(own.first());
    }
    cells |= open;
  }
  return cells;
}

}  // namespace jouseki::select
