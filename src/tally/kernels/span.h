// The span is one more than the greatest distance between two stones.
#pragma once

#include "tally/kernels/tile.h"

namespace jouseki::tally {

class SpanKernel {
 public:
  template <class V>
  void prepare(Stem stem) {
    int within_stem = 0;
    for (const Cell a : stem) {
      for (const Cell b : stem) within_stem = std::max<int>(within_stem, distances_[a][b]);
    }
    for (int cell = 0; cell < kCells; cell += sizeof(V)) {
      V widest = lanes::all<V>(within_stem);
      for (const Cell stone : stem) widest = lanes::higher(widest, distances_[stone].from<V>(cell));
      widest_.set(cell, widest);
    }
  }

  template <class V>
  void fill(const Tile<V>& tile, Plane& spans) const {
    using namespace lanes;
    const int first = tile.first_last;
    const V with_last = widest_.from<V>(first);
    spans.fill(tile, [=, &widest = widest_, &distances = distances_](Cell parent) {
      const V with_either = higher(widest.of<V>(parent), with_last);
      return higher(with_either, distances[parent].from<V>(first)) + all<V>(1);
    });
  }

 private:
  const PairBytes& distances_ = distances();
  CellBytes widest_{};  // the greatest distance in the stem with one more stone on that cell
};

}  // namespace jouseki::tally
