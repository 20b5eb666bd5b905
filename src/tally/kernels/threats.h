// Each colour adds one stone to the stem, so its threat is the better of two: that of its new
// stone, and what is left of the stem's after the opponent's new stone.
//
// A stone's *level* n is the set of fives through it that have at least n stones of its colour,
// itself included, and none of the stem's other stones. Another stone *blocks* a level if it lies
// in all those fives. The threat through a stone is the number of its levels that are not blocked.
#pragma once

#include "tally/kernels/fives.h"

namespace jouseki::tally {

// Both threats share one byte, as kThreats * the last mover's + the other's.
inline constexpr int kThreats = kMaxOfAColour + 1;

class ThreatKernel {
 public:
  explicit ThreatKernel(Board board) : on_board_(fives_on(board)) {}

  template <class V>
  void prepare(Stem stem) {
    prepare_side<V>(stem, stem.size() % 2, parent_);
    prepare_side<V>(stem, 1 - stem.size() % 2, last_);
  }

  template <class V>
  void fill(const Tile<V>& tile, Plane& threats) const {
    using namespace lanes;
    const int first = tile.first_last;
    const std::span last_levels = last_.levels();
    const std::span parent_levels = parent_.levels();
    const V left_by_last = parent_.left_by.from<V>(first);
    threats.fill(tile, [&, &fives = shared_](Cell parent) {
      const V shared = fives[parent].from<V>(first);
      V of_last{};
      for (const Level& level : last_levels) {
        of_last += is_open(level.fives.from<V>(first), level.deciding.from<V>(first), shared);
      }
      of_last = higher(of_last, last_.left_by.of<V>(parent));
      const V of_parent = higher(threat_through(parent, parent_levels, shared), left_by_last);
      return of_last * kThreats + of_parent;
    });
  }

 private:
  // One level, for a stone on each cell.
  struct Level {
    CellBytes fives;
    CellBytes
        deciding;  // the bits in which a set that blocks it agrees with it; none if it is empty
  };

  // What is known of one colour.
  struct Side {
    std::span<const Level> levels() const { return {all_levels.data(), stones}; }

    std::size_t stones = 0;  // with the new one
    std::array<Level, kMaxOfAColour> all_levels{};
    CellBytes left_by{};  // the stem's threat after the opponent has played on that cell
  };

  // 1 unless the level is blocked by a stone that shares those fives with its own.
  template <class V>
  static V is_open(V fives, V deciding, V shared) {
    return lanes::nonzero((fives ^ shared) & deciding);
  }

  // For one stone, and another stone in each lane.
  template <class V>
  static V threat_through(Cell stone, std::span<const Level> levels, V shared) {
    V threat{};
    for (const Level& level : levels) {
      threat += is_open(level.fives.of<V>(stone), level.deciding.of<V>(stone), shared);
    }
    return threat;
  }

  template <class V>
  void prepare_side(Stem stem, std::size_t colour, Side& side) const {
    side.stones = (stem.size() + 1 - colour) / 2 + 1;
    for (int cell = 0; cell < kCells; cell += sizeof(V)) find_levels<V>(stem, colour, cell, side);
    for (int cell = 0; cell < kCells; cell += sizeof(V)) {
      V left{};
      for (std::size_t place = colour; place < stem.size(); place += 2) {
        const V shared = shared_[stem[place]].from<V>(cell);
        left = lanes::higher(left, threat_through(stem[place], side.levels(), shared));
      }
      side.left_by.set(cell, left);
    }
  }

  // For one vector's worth of cells.
  template <class V>
  void find_levels(Stem stem, std::size_t colour, int cell, Side& side) const {
    using namespace lanes;
    std::array<V, kMaxOfAColour> sets{};
    for (int direction = 0; direction < std::ssize(kDirections); ++direction) {
      const V high_bits = all<V>(direction_bits(direction));
      const auto through = [&](std::size_t place) {  // The low bits, if the high ones match.
        return lower(shared_[stem[place]].from<V>(cell) ^ high_bits, all<V>(kFiveBits + 1)) &
               all<V>(kFiveBits);
      };
      std::array<V, kMaxOfAColour> fives{on_board_[direction].from<V>(cell)};
      for (std::size_t place = 1 - colour; place < stem.size(); place += 2) {
        fives[0] &= ~through(place);
      }
      for (std::size_t place = colour; place < stem.size(); place += 2) {
        const V with_stone = through(place);
        for (int n = kMaxOfAColour - 1; n > 0; --n) fives[n] |= fives[n - 1] & with_stone;
      }
      for (int n = 0; n < kMaxOfAColour; ++n) {
        const V several = when(nonzero(sets[n]), kDirectionBits);
        sets[n] |= when(nonzero(fives[n]), fives[n] | high_bits | several);
      }
    }
    for (int n = 0; n < kMaxOfAColour; ++n) {
      side.all_levels[n].fives.set(cell, sets[n]);
      side.all_levels[n].deciding.set(cell, sets[n] | when(nonzero(sets[n]), kDirectionBits));
    }
  }

  const PairBytes& shared_ = shared_fives();
  std::array<CellBytes, kDirections.size()> on_board_;
  Side parent_;
  Side last_;
};

}  // namespace jouseki::tally
