// Which keys of an ending can reach an opening, told from their first places.
//
// Besides the centre, an opening is one white stone and one black, in any of eight orientations. A
// key lists each colour's stones in ascending order. So once it has passed over a cell, nothing
// that follows can put a stone there.
#pragma once

#include <vector>

#include "board/bitboard.h"
#include "board/key.h"
#include "board/openings.h"
#include "jouseki/rule.h"

namespace jouseki::exporting {

class Reach {
 public:
  Reach(const Ending& ending, const Opening& opening);

  // The cells for a place that leave the opening possible, given the stones before that place. A
  // key that passes at every place has the opening's stones, but perhaps no legal order for the
  // rest.
  Bitboard cells_at(int place, const Stones& stones) const;

 private:
  int moves_;
  std::vector<std::array<Cell, 2>> needs_;  // Black's stone and White's, in each orientation
};

}  // namespace jouseki::exporting
