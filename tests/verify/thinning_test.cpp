#include "verify/thinning.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "rows/row_index.h"
#include "support/random.h"

namespace jouseki::verify {
namespace {

using namespace testing;
using Table = std::array<Bytes, kMaxMoves>;  // by column

Table table_of(std::span<const Point> points, std::size_t moves) {
  Table table;
  for (std::size_t i = 0; i < points.size(); ++i) table[i % moves].push_back(points[i]);
  return table;
}

// Returns how many rows it keeps.
std::size_t expect_same_verdict(const Ending& ending, const Table& table) {
  const RowCheck check(ending);
  const Thinning thinning(check.shape());
  const std::size_t rows = table[0].size();
  const bool faulty = check.first_fault(columns_of(table), rows).has_value();
  std::size_t left = 0;
  for (const Isa isa : available_isas()) {
    Table kept;
    left = thinning.thin(columns_of(table), rows, kept, {}, isa);
    RC_ASSERT(check.first_fault(columns_of(kept), left).has_value() == faulty);
  }
  return left;
}

Table random_rows(const Ending& ending, std::uint64_t most) {
  const rows::RowIndex index(ending);
  const std::uint64_t rows = std::min(index.rows(), most);
  std::vector<Point> points(rows * ending.moves());
  index.read(random_below(index.rows() - rows + 1), points);
  return table_of(points, ending.moves());
}

RC_GTEST_PROP(Thinning, KeepsAFaultWhereverItIs, ()) {
  const Ending ending = random_ending(random_board(), random_int(3, kMaxMoves), ~std::uint64_t{0});
  const Table sound = random_rows(ending, 1500);
  expect_same_verdict(ending, sound);
  const std::size_t rows = sound[0].size();
  for (int trial = 0; trial < 20; ++trial) {
    Table table = sound;
    const std::size_t row = random_below(rows);
    const std::size_t other = random_below(rows);
    const int how = random_int(0, 2);
    if (how == 0) table[random_int(0, ending.moves() - 1)][row] = random_int(0, 255);
    for (int move = 0; move < ending.moves() && how > 0; ++move) {
      // One row, or all the rest, from somewhere else.
      const std::size_t count = how == 1 ? 1 : rows - std::max(row, other);
      std::copy_n(&sound[move][other], count, &table[move][row]);
    }
    expect_same_verdict(ending, table);
  }
}

// Such rows look like a family, but if the stones tie, only some of them are canonical.
RC_GTEST_PROP(Thinning, KeepsARowThatIsNotCanonicalAmongAllTheChildrenOfAParent, ()) {
  const int moves = random_int(3, kMaxMoves);
  const Ending ending(std::vector(moves, 15));
  for (int trial = 0; trial < 20; ++trial) {
    const Position parent = random_tied_position(Board(), moves - 1).canonical();
    const int elder = cell_of(Board(), parent[moves - 3]);
    std::vector<Point> points;
    for (int cell = elder + random_int(1, 9); cell < kCells; ++cell) {
      if (parent.occupied(point_of(Board(), cell))) continue;
      points.insert(points.end(), parent.moves().begin(), parent.moves().end());
      points.push_back(point_of(Board(), cell));
    }
    // A family is not looked for in the last few rows, so sound ones of a later parent follow.
    const rows::RowIndex index(ending);
    std::vector<Point> later(100 * moves);
    index.read(index.rows() - 100, later);
    points.insert(points.end(), later.begin(), later.end());
    expect_same_verdict(ending, table_of(points, moves));
  }
}

RC_GTEST_PROP(Thinning, LeavesFewRowsOfAWideRule, ()) {
  const Ending ending({15, 15, 15, 15, 15});
  const rows::RowIndex index(ending);
  std::vector<Point> points(20'000 * 5);
  index.read(index.row_of(Position::parse("i10 k11 d5 a1 o15")).value() + random_int(0, 999),
             points);
  RC_ASSERT(expect_same_verdict(ending, table_of(points, 5)) < 2000U);
}

}  // namespace
}  // namespace jouseki::verify
