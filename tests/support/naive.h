// The slowest enumerator there is: every sequence of moves, into a set. It checks the other two,
// and uses neither the point order nor keys.
#pragma once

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

}  // namespace jouseki::testing
