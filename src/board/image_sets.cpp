#include "board/image_sets.h"

namespace jouseki::inline board::detail {

constexpr ImageSets kImageSets = [] {
  ImageSets sets;
  for (Symmetry g = 0; g < kSymmetries; ++g) {
    for (Cell c = 0; c < kCells; ++c) {
      sets.below[c + 1][g] = sets.below[c][g] | Bitboard::of(image(inverse(g), c));
      if (image(g, c) < c) sets.lowered[g] |= Bitboard::of(c);
      if (image(g, c) == c) sets.fixed[g] |= Bitboard::of(c);
    }
  }
  return sets;
}();

}  // namespace jouseki::inline board::detail
