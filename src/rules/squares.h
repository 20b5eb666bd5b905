// An ending's squares, seen from the position instead of from the order of play.
//
// Central squares nest. So a colour's stones can be played within its squares exactly when its
// innermost stone fits its smallest square, the next one the next smallest, and so on.
#pragma once

#include <array>
#include <vector>

#include "board/key.h"
#include "jouseki/rule.h"

namespace jouseki::rules {

// For each place of a key (b1 w1 b2 w2 ...), the move that plays that stone. Among equal squares
// of one colour, the earlier move takes the inner stone.
std::array<int, kMaxMoves> move_of_place(const Ending& ending);

// The ending that stops after an ending's first moves.
inline Ending start_of(const Ending& ending, int moves) {
  assert(moves >= 1 && moves <= ending.moves());
  return Ending({ending.squares().begin(), ending.squares().begin() + moves}, ending.board());
}

// For each place of a key, the side of the square that its stone must lie in.
std::vector<int> sorted_squares(const Ending& ending);

// The same as a limit on the cell at each place.
struct Limits {
  explicit Limits(const Ending& ending);

  // Whether a key, or any other packed stones, are a position of the ending.
  bool admit(Key key) const {
    bool fits = stones_in(key) == moves;
    for (int place = 0; place < moves; ++place) fits &= stone_in(key, place) < cells[place];
    return fits;
  }

  int moves;
  std::array<int, kMaxMoves> cells{};
};

// The number of points in a central square that differ by more than a symmetry.
constexpr int symmetry_classes(int side) { return (side + 1) * (side + 3) / 8; }

}  // namespace jouseki::rules
