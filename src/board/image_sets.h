// Sets of cells, by where a symmetry takes them.
#pragma once

#include "board/bitboard.h"

namespace jouseki::inline board {

namespace detail {

struct alignas(64) ImageSets {
  std::array<std::array<Bitboard, kSymmetries>, kCells + 1> below{};
  std::array<Bitboard, kSymmetries> lowered{};
  std::array<Bitboard, kSymmetries> fixed{};
};

extern const ImageSets kImageSets;

}  // namespace detail

// The cells p with g(p) < limit, which is from 0 to kCells.
inline const Bitboard& taken_below(Symmetry g, int limit) {
  return detail::kImageSets.below[limit][g];
}

// The cells p with g(p) < p.
inline const Bitboard& lowered_by(Symmetry g) { return detail::kImageSets.lowered[g]; }

// The cells p with g(p) = p.
inline const Bitboard& fixed_by(Symmetry g) { return detail::kImageSets.fixed[g]; }

}  // namespace jouseki::inline board
