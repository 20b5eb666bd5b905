// A path goes from stone to stone, and its *stride* is its longest step. The *link* between two
// stones is the least stride of a path between them. The gap is the greatest link from any one
// stone to another.
//
// Let P and L be the links to a stone of the stem from the parent and from the last stone, each
// without the other. The two are linked to each other directly, or through some such stone with a
// stride of max(P, L). Once they are, each stone of the stem joins them at min(P, L).
#pragma once

#include "tally/kernels/tile.h"

namespace jouseki::tally {

class GapKernel {
 public:
  template <class V>
  void prepare(Stem stem) {
    using namespace lanes;
    size_ = stem.size();
    for (std::size_t i = 0; i < size_; ++i) links_[i] = distances_[stem[i]];
    // This is Floyd and Warshall's algorithm. Each turn allows paths through one more stone.
    for (std::size_t via = 0; via < size_; ++via) {
      for (std::size_t i = 0; i < size_; ++i) {
        const V to_via = links_[i].of<V>(stem[via]);
        for (int cell = 0; cell < kCells; cell += sizeof(V)) {
          const V through = higher(to_via, links_[via].from<V>(cell));
          links_[i].set(cell, lower(links_[i].from<V>(cell), through));
        }
      }
    }
  }

  template <class V>
  void fill(const Tile<V>& tile, Plane& gaps) const {
    using namespace lanes;
    const int first = tile.first_last;
    const std::span stem_links(links_.data(), size_);
    gaps.fill(tile, [&, &distances = distances_](Cell parent) {
      V between = distances[parent].from<V>(first);
      V to_stem{};
      for (const CellBytes& links : stem_links) {
        const V from_parent = links.of<V>(parent);
        const V from_last = links.from<V>(first);
        between = lower(between, higher(from_parent, from_last));
        to_stem = higher(to_stem, lower(from_parent, from_last));
      }
      return higher(between, to_stem);
    });
  }

 private:
  const PairBytes& distances_ = distances();
  std::size_t size_ = 0;
  // For each stone of the stem, its link to one more stone on each cell.
  std::array<CellBytes, kMaxStem> links_{};
};

}  // namespace jouseki::tally
