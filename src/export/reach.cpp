#include "export/reach.h"

#include <algorithm>

namespace jouseki::exporting {

Reach::Reach(const Ending& ending, const Opening& opening) : moves_(ending.moves()) {
  assert(moves_ >= 3);
  const Position line = opening.position(ending.board());
  const std::vector<int>& squares = ending.squares();
  for (int move = 1; move < moves_; ++move) {
    // A later move needs only some point other than the centre.
    if (squares[move] < (move < 3 ? ending.board().square_of(line[move]) : 3)) return;
  }
  const Stones stones = stones_of(line);
  for (Symmetry g = 0; g < kSymmetries; ++g) {
    needs_.push_back({image(g, stones[2]), image(g, stones[1])});
  }
}

Bitboard Reach::cells_at(int place, const Stones& stones) const {
  const auto has = [&](int colour, Cell cell) {
    bool found = false;
    for (int i = colour; i < place; i += 2) found |= stones[i] == cell;
    return found;
  };
  const int mover = place % 2;
  Bitboard cells;
  for (const auto& need : needs_) {
    const Cell other = need[1 - mover];
    const bool to_come = place + 1 < moves_ && (place == 0 || stones[place - 1] < other);
    if (!to_come && !has(1 - mover, other)) continue;
    if (has(mover, need[mover])) return Bitboard::below(kCells);
    cells |= place + 2 < moves_ ? Bitboard::below(need[mover] + 1) : Bitboard::of(need[mover]);
  }
  return cells;
}

}  // namespace jouseki::exporting
