#include "support/random.h"

#include <rapidcheck.h>

#include <algorithm>

#include "board/cells.h"

namespace jouseki {

std::ostream& operator<<(std::ostream& out, const Position& position) {
  return out << position.to_string();
}

std::ostream& operator<<(std::ostream& out, const Ending& ending) {
  return out << ending.to_string() << " on board " << ending.board().size();
}

std::ostream& operator<<(std::ostream& out, const Rule& rule) {
  return out << rule.to_string() << " on board " << rule.board().size();
}

}  // namespace jouseki

namespace jouseki::testing {
namespace {

double lines_of(std::vector<int> sides) {
  std::ranges::sort(sides);
  double lines = 1;
  for (int i = 0; i < std::ssize(sides); ++i) lines *= sides[i] * sides[i] - i;
  return lines;
}

}  // namespace

int random_int(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }

std::uint64_t random_below(std::uint64_t limit) {
  return *rc::gen::resize(100, rc::gen::inRange(std::uint64_t{0}, limit));
}

Board random_board() { return Board(2 * random_int(2, 7) + 1); }

Position random_position(Board board, int stones) {
  Position position(board);
  while (position.size() < stones) {
    int point = random_int(0, board.points() - 1);
    while (position.occupied(point)) point = (point + 1) % board.points();
    position.play(point);
  }
  return position;
}

Position random_tied_position(Board board, int stones) {
  const Symmetry usual = random_int(1, kSymmetries - 1);
  const int cells = random_int(0, 1) == 0 ? 25 : board.points();
  Position position(board);
  while (position.size() < stones) {
    int cell = random_int(0, cells - 1);
    if (const int back = random_int(0, 3) == 0 ? 1 : 2;
        back <= position.size() && random_int(0, 3) > 0) {
      const Symmetry g = random_int(0, 3) > 0 ? usual : random_int(1, kSymmetries - 1);
      cell = image(g, cell_of(board, position[position.size() - back]));
    }
    while (position.occupied(point_of(board, cell))) cell = (cell + 1) % cells;
    position.play(point_of(board, cell));
  }
  return position;
}

Ending random_ending(Board board, int moves, std::uint64_t most_lines) {
  std::vector<int> sides(moves);
  for (int& side : sides) side = 2 * random_int(1, board.size() / 2) + 1;
  if (const int kind = random_int(0, 3); kind < 2) sides[kind * random_int(0, moves - 1)] = 1;
  while (lines_of(sides) > static_cast<double>(most_lines) && std::ranges::max(sides) > 3) {
    int move = random_int(0, moves - 1);
    while (sides[move] <= 3) move = (move + 1) % moves;
    sides[move] -= 2;
  }
  RC_LOG() << Ending(sides, board) << '\n';
  return Ending(sides, board);
}

Ending random_ending(std::uint64_t most_lines) {
  int moves = random_int(1, kMaxMoves);
  while (lines_of(std::vector(moves, 3)) > static_cast<double>(most_lines)) --moves;
  return random_ending(random_board(), moves, most_lines);
}

Rule random_rule(std::uint64_t most_lines) {
  const Ending ending = random_ending(most_lines);
  const std::vector<int>& sides = ending.squares();
  Rule::Offers offers{};
  if (std::count(sides.begin() + 1, sides.end(), 1) == 0) {
    for (int i = 0; i < 4 && i + 1 < ending.moves(); ++i)
      offers[i] = std::max(0, random_int(-2, 2));
  }
  return Rule(ending, offers);
}

}  // namespace jouseki::testing
