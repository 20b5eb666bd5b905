#include "tally/kernels/tile.h"

namespace jouseki::tally {

const PairBytes& distances() {
  static const PairBytes kTable = [] {
    PairBytes table{};
    for (Cell a = 0; a < kCells; ++a) {
      for (Cell b = 0; b < kCells; ++b) table[a][b] = distance_between(a, b);
    }
    return table;
  }();
  return kTable;
}

}  // namespace jouseki::tally
