// Which keys of an ending can meet some conditions, told from their first places.
//
// A key lists each colour's stones in ascending order. So once it has passed over a cell that a
// position needs, nothing that follows can put a stone there. And once its stones and those that it
// still needs are too far apart for a window, more stones cannot help.
#pragma once

#include <optional>
#include <vector>

#include "board/bitboard.h"
#include "board/key.h"
#include "rules/through.h"

namespace jouseki::select {

// The cells that lie in one window of `span` by `span` points with the first `count` stones. None
// if those do not fit in one themselves.
Bitboard cells_in_window(int span, const Stones& stones, int count);

class Reach {
 public:
  // A key must have the stones of each of the positions, and fit in a window of that span.
  Reach(int moves, std::vector<rules::Through> positions, std::optional<int> span);

  // The cells for a place that leave that possible, given the stones before that place. A key that
  // passes at every place has the stones, but perhaps no legal order for the rest.
  Bitboard cells_at(int place, const Stones& stones) const;

 private:
  // The cells in one window with the first `count` stones and some that are still missing.
  Bitboard cells_near(Stones stones, int count, const Bitboard& missing) const;
  Bitboard cells_towards(const rules::Through& position, int place, const Stones& stones) const;

  int moves_;
  std::vector<rules::Through> positions_;
  std::optional<int> span_;
};

}  // namespace jouseki::select
