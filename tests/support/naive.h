// The slowest enumerator there is: every sequence of moves, into a set. It checks the other two,
// and uses neither the point order nor keys.
#pragma once

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "jouseki/count.h"
#include "jouseki/rule.h"

namespace jouseki::testing {

// Black's points in ascending order, then White's, in whichever orientation makes that least.
using Shape = std::vector<int>;

Shape shape_of(const Position& position);

struct NaiveResult {
  std::set<Shape> variants;
  Counts counts;
};

NaiveResult naive_enumerate(const Ending& ending);

// Whether each move lies in its square, in the order given.
bool is_legal_line(const Ending& ending, const Position& line);

// Calls `visit` with the line of each order in which the two colours can play their stones.
template <class Visit>
void for_each_order(const Position& position, Visit visit) {
  std::array<std::vector<Point>, 2> colours;
  for (int i = 0; i < position.size(); ++i) colours[i % 2].push_back(position[i]);
  for (auto& stones : colours) std::ranges::sort(stones);
  do {
    do {
      Position line(position.board());
      for (int i = 0; i < position.size(); ++i) line.play(colours[i % 2][i / 2]);
      visit(line);
    } while (std::ranges::next_permutation(colours[0]).found);
  } while (std::ranges::next_permutation(colours[1]).found);
}

}  // namespace jouseki::testing
