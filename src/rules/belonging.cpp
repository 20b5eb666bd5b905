#include "rules/belonging.h"

#include <algorithm>
#include <utility>

namespace jouseki::rules {
namespace {

using Line = std::array<Point, kMaxMoves>;

// Puts the moves after the third in a legal order, if they have one, and says whether the whole
// line is legal. Inner stones go to smaller squares.
bool complete(const Ending& ending, Line& line) {
  const Board board = ending.board();
  const std::vector<int>& squares = ending.squares();
  for (int pass = 0; pass < 2; ++pass) {  // A colour has at most three such moves.
    for (int i = 3; i < ending.moves(); ++i) {
      for (int j = i + 2; j < ending.moves(); j += 2) {
        const bool inner_first = cell_of(board, line[i]) < cell_of(board, line[j]);
        if (inner_first != (squares[i] <= squares[j])) std::swap(line[i], line[j]);
      }
    }
  }
  for (int i = 0; i < ending.moves(); ++i) {
    if (board.square_of(line[i]) > squares[i]) return false;
  }
  return true;
}

// Calls visit(opening, line) for each choice of three stones that starts a legal line.
template <class Visit>
void for_each_start(const Ending& ending, const Position& variant, Visit visit) {
  assert(ending.contains(variant));
  const Board board = variant.board();
  Line stones{};
  std::ranges::copy(variant.moves(), stones.begin());
  for (int black = 2; black < variant.size(); black += 2) {
    if (stones[black] == board.centre()) std::swap(stones[0], stones[black]);
  }
  if (stones[0] != board.centre()) return;

  for (int second = 1; second < variant.size(); second += 2) {
    if (board.square_of(stones[second]) > 3) continue;
    for (int third = 2; third < variant.size(); third += 2) {
      if (board.square_of(stones[third]) > 5) continue;
      Line line = stones;
      std::swap(line[1], line[second]);
      std::swap(line[2], line[third]);
      if (!complete(ending, line)) continue;
      const Position played(board, std::span(line).first(variant.size()));
      visit(*opening_of(played), played);
    }
  }
}

}  // namespace

OpeningSet openings_of(const Ending& ending, const Position& variant) {
  OpeningSet found;
  for_each_start(ending, variant,
                 [&](const Opening& opening, const Position&) { found.set(opening.index()); });
  return found;
}

std::optional<Position> line_through(const Opening& opening, const Ending& ending,
                                     const Position& variant) {
  std::optional<Position> found;
  for_each_start(ending, variant, [&](const Opening& start, const Position& line) {
    for (Symmetry g = 0; g < kSymmetries && !found && start.code == opening.code; ++g) {
      const Position turned = image(g, line);
      if (turned.first(3) == opening.position(line.board())) found = turned;
    }
  });
  return found;
}

}  // namespace jouseki::rules
