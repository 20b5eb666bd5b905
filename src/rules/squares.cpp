#include "rules/squares.h"

#include <numeric>
#include <utility>

namespace jouseki::rules {

std::array<int, kMaxMoves> move_of_place(const Ending& ending) {
  const std::vector<int>& squares = ending.squares();
  std::array<int, kMaxMoves> moves{};
  std::iota(moves.begin(), moves.end(), 0);
  for (int i = 2; i < ending.moves(); ++i) {
    for (int j = i; j >= 2 && squares[moves[j]] < squares[moves[j - 2]]; j -= 2) {
      std::swap(moves[j], moves[j - 2]);
    }
  }
  return moves;
}

std::vector<int> sorted_squares(const Ending& ending) {
  const auto move = move_of_place(ending);
  std::vector<int> sides(ending.moves());
  for (int place = 0; place < ending.moves(); ++place) sides[place] = ending.squares()[move[place]];
  return sides;
}

Limits::Limits(const Ending& ending) : moves(ending.moves()) {
  const auto move = move_of_place(ending);
  for (int place = 0; place < moves; ++place) {
    const int side = ending.squares()[move[place]];
    cells[place] = side * side;
  }
}

}  // namespace jouseki::rules
