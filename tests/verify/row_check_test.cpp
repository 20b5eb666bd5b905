#include "verify/row_check.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "board/cells.h"
#include "jouseki/error.h"
#include "rows/row_index.h"
#include "support/plain.h"
#include "support/random.h"

namespace jouseki::verify {
namespace {

using namespace testing;

TEST(RowCheck, WorksOutTheSamePointOrderAsTheWalkHas) {
  for (int size = Board::kMinSize; size <= Board::kMaxSize; size += 2) {
    const Board board(size);
    for (int point = 0; point < board.points(); ++point) {
      ASSERT_EQ(rank_in_order(board, point), cell_of(board, point)) << size << ' ' << point;
    }
  }
}

// What the rest of the library says of rows: the first that is not a sound next row, or `rows`.
std::size_t first_unsound(const Ending& ending, std::span<const Point> points) {
  std::optional<Key> previous;
  for (std::size_t row = 0;; ++row, points = points.subspan(ending.moves())) {
    if (points.empty()) return row;
    try {
      const Position line(ending.board(), points.first(ending.moves()));
      if (!ending.contains(line) || ending.in_move_order(line.canonical()) != line ||
          previous >= line.key()) {
        return row;
      }
      previous = line.key();
    } catch (const InputError&) {
      return row;
    }
  }
}

void expect_fault_at(const Ending& ending, const std::vector<Point>& points, std::size_t expected) {
  const std::size_t moves = ending.moves();
  const std::size_t rows = points.size() / moves;
  std::vector<std::vector<Point>> stored(moves, std::vector<Point>(rows));
  for (std::size_t i = 0; i < points.size(); ++i) stored[i % moves][i / moves] = points[i];
  Columns columns{};
  for (std::size_t move = 0; move < moves; ++move) columns[move] = stored[move].data();

  const RowCheck check(ending);
  const RowFault none{rows, ""};
  const RowFault plain = first_fault_plainly(check, columns, rows).value_or(none);
  RC_ASSERT(plain.row == expected);
  for (const Isa isa : available_isas()) {
    const RowFault fast = check.first_fault(columns, rows, isa).value_or(none);
    RC_ASSERT(fast.row == expected);
    RC_ASSERT(std::string(fast.what) == std::string(plain.what));
  }
}

RC_GTEST_PROP(RowCheck, FindsExactlyTheFirstUnsoundRowOnEveryInstructionSet, ()) {
  const Ending ending = random_ending(1'000'000'000);
  const rows::RowIndex index(ending);
  const int moves = ending.moves();
  const int rows = random_int(1, static_cast<int>(std::min<std::uint64_t>(index.rows(), 4500)));
  std::vector<Point> points(rows * moves);
  index.read(random_int(0, static_cast<int>(index.rows()) - rows), points);
  expect_fault_at(ending, points, rows);

  // Half the time at the seam between two batches.
  const int row = random_int(0, 1) == 0 ? std::min(rows - 1, 2048) : random_int(0, rows - 1);
  const auto changed = std::span(points).subspan(row * moves, moves);
  if (const int how = random_int(0, 2); how == 0) {
    changed[random_int(0, moves - 1)] = random_int(0, 255);
  } else if (how == 1 && row > 0) {
    std::copy_n(changed.begin() - moves, moves, changed.begin());
  } else {
    const Position turned = image(random_int(1, 7), Position(ending.board(), changed));
    const Position line = ending.in_move_order(turned);
    std::ranges::copy(line.moves(), changed.begin());
  }
  expect_fault_at(ending, points, first_unsound(ending, points));
}

// The fast check keeps what it knows of a column for as long as the column stays the same.
RC_GTEST_PROP(RowCheck, NoticesAChangeInAnyLaneOfASteadyColumn, ()) {
  const Ending ending({11, 11, 11, 11});
  static const rows::RowIndex kIndex(ending);
  constexpr int kRows = 150;
  const int moves = ending.moves();
  std::vector<Point> sound(kRows * moves);
  kIndex.read(random_int(0, static_cast<int>(kIndex.rows()) - kRows), sound);
  const int move = random_int(0, moves - 1);
  for (int row = 0; row < kRows; ++row) {
    std::vector<Point> points = sound;
    points[row * moves + move] = 0;  // a corner, which is outside the squares
    expect_fault_at(ending, points, row);
  }
}

RC_GTEST_PROP(RowCheck, AcceptsOnlyTheCanonicalImageOfAnyPosition, ()) {
  const Board board = random_board();
  const Ending ending(std::vector(random_int(1, kMaxMoves), board.size()), board);
  const Position position = random_position(board, ending.moves());
  for (Symmetry g = 0; g < kSymmetries; ++g) {
    const Position line = ending.in_move_order(image(g, position));
    expect_fault_at(ending, {line.moves().begin(), line.moves().end()},
                    line == position.canonical() ? 1 : 0);
  }
}

}  // namespace
}  // namespace jouseki::verify
