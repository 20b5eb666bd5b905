// Hardly any variant is symmetric, so this kernel lists those that are.
//
// A symmetry leaves a position unchanged if it does so for each colour. Each colour adds one stone
// to the stem, and the cells on which that stone can make its colour symmetric are a bitboard.
#pragma once

#include "enumerate/walk.h"
#include "tally/kernels/tile.h"

namespace jouseki::tally {

class SymmetryKernel {
 public:
  void prepare(Stem stem) {
    size_ = 0;
    for (Symmetry g = 1; g < kSymmetries; ++g) {
      const Bitboard parents = completions(g, stem, stem.size() % 2);
      if (parents.empty()) continue;
      const Bitboard lasts = completions(g, stem, 1 - stem.size() % 2);
      if (!lasts.empty()) pairs_[size_++] = {parents, lasts};
    }
  }

  // Calls visit(parent, last) once for each symmetric variant of a block of that stem.
  template <class Visit>
  void for_each(const enumerate::Block& block, Visit visit) const {
    const std::span pairs(pairs_.data(), size_);
    Bitboard parents;
    for (const Pairs& some : pairs) parents |= some.parents;
    (parents & block.parents).for_each([&](Cell parent) {
      Bitboard lasts;
      for (const Pairs& some : pairs) {
        if (some.parents.contains(parent)) lasts |= some.lasts;
      }
      (lasts & block.children(parent)).for_each([&](Cell last) { visit(parent, last); });
    });
  }

 private:
  // One symmetry leaves the position unchanged for any of these parents with any of these lasts.
  struct Pairs {
    Bitboard parents;
    Bitboard lasts;
  };

  static Bitboard completions(Symmetry g, Stem stem, std::size_t colour) {
    Bitboard stones;
    Bitboard images;
    for (std::size_t place = colour; place < stem.size(); place += 2) {
      stones |= Bitboard::of(stem[place]);
      images |= Bitboard::of(image(g, stem[place]));
    }
    const Bitboard missing = images - stones;
    if (missing.empty()) return fixed_by(g);
    return missing.size() == 1 && stones.contains(image(g, missing.first())) ? missing : Bitboard();
  }

  std::size_t size_ = 0;
  std::array<Pairs, kSymmetries - 1> pairs_{};
};

}  // namespace jouseki::tally
