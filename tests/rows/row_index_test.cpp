#include "rows/row_index.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <numeric>
#include <thread>

#include "jouseki/error.h"
#include "jouseki/rows.h"
#include "jouseki/variants.h"
#include "support/expect.h"
#include "support/naive.h"
#include "support/random.h"

namespace jouseki::rows {
namespace {

using namespace testing;
using Numbers = std::vector<std::uint64_t>;

constexpr std::uint64_t kAnySize = ~std::uint64_t{0};

void expect_identity(const Ending& ending) {
  const RowIndex index(ending);
  Numbers rows = {0, index.rows() - 1};
  for (int i = 0; i < 20; ++i) rows.push_back(random_below(index.rows()));
  std::ranges::sort(rows);
  const std::vector<Position> variants = index.at(rows);
  std::vector<Key> keys;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    RC_ASSERT(is_legal_line(ending, variants[i]));
    RC_ASSERT(index.row_of(image(random_int(0, 7), variants[i])) == rows[i]);
    keys.push_back(variants[i].key());
  }
  RC_ASSERT(index.rows_of(keys) == rows);
}

RC_GTEST_PROP(RowIndex, TurnsARowIntoItsVariantAndBack, ()) {
  expect_identity(random_ending(kAnySize));
}

RC_GTEST_PROP(RowIndex, DoesSoForEightMoves, ()) {
  const Board board = random_board();
  expect_identity(random_int(0, 1) == 0 ? random_ending(board, kMaxMoves, kAnySize)
                                        : Ending(std::vector(kMaxMoves, board.size()), board));
}

// Few rows are symmetric, so random rows would not find these.
RC_GTEST_PROP(RowIndex, FindsTheRowOfASymmetricOrCrowdedVariant, ()) {
  const int moves = random_int(1, kMaxMoves);
  const RowIndex index(Ending(std::vector(moves, 15)));
  const Position position = random_tied_position(Board(), moves);
  RC_ASSERT(index.at(index.row_of(position).value()) == position.canonical());
}

RC_GTEST_PROP(RowIndex, ReadsAnyRowsInTheOrderOfTheWalk, ()) {
  const Ending ending = random_ending(200'000);
  std::vector<Position> variants;
  for_each_variant(ending, [&](const Position& variant) { variants.push_back(variant); });
  const RowIndex index(ending, random_int(0, ending.moves() - 1));
  const int first = random_int(0, static_cast<int>(variants.size()) - 1);
  const int last = random_int(first, static_cast<int>(variants.size()));

  std::vector<Point> points((last - first) * ending.moves());
  index.read(first, points);
  std::vector<Point> expected;
  for (int row = first; row < last; ++row) {
    expected.insert(expected.end(), variants[row].moves().begin(), variants[row].moves().end());
  }
  RC_ASSERT(points == expected);

  Numbers rows(last - first);
  std::iota(rows.begin(), rows.end(), first);
  const std::vector range(variants.begin() + first, variants.begin() + last);
  RC_ASSERT(index.at(rows) == range);

  std::vector<Position> visited;
  for_each_variant(ending, first, last, [&](const Position& line) { visited.push_back(line); });
  RC_ASSERT(visited == range);
}

RC_GTEST_PROP(RowIndex, StartsAWalkAnywhereInAnEndingOfAnySize, ()) {
  const Ending ending = random_ending(kAnySize);
  const RowIndex index(ending, random_int(0, ending.moves() - 1));
  const std::uint64_t first = random_below(index.rows());
  const std::uint64_t rows = std::min<std::uint64_t>(index.rows() - first, random_int(1, 50'000));
  std::vector<Point> points(rows * ending.moves());
  index.read(first, points);
  const Position last(ending.board(), std::span(points).last(ending.moves()));
  RC_ASSERT(index.row_of(last) == first + rows - 1);
}

// A closed form that files one variant under another's key. Its totals are still right.
Key misfiled_from;
Key misfiled_to;

std::uint64_t misfiling(const rules::Limits& limits, Key prefix, int from, Isa isa) {
  const int depth = stones_in(prefix);
  const auto has = [&](Key key) {
    return prefix_of(key, depth) == prefix && stone_in(key, depth) >= from ? 1 : 0;
  };
  return counting::variants_under(limits, prefix, from, isa) - has(misfiled_from) +
         has(misfiled_to);
}

RC_GTEST_PROP(RowIndex, NoticesAWrongPrefixCountHoweverTheRowsAreDivided, ()) {
  const Ending ending = random_ending(random_board(), random_int(2, 6), 100'000);
  const int depth = random_int(1, ending.moves() - 1);
  const RowIndex sound(ending);
  misfiled_from = sound.at(random_below(sound.rows())).key();
  misfiled_to = sound.at(random_below(sound.rows())).key();
  RC_PRE(prefix_of(misfiled_from, depth) != prefix_of(misfiled_to, depth));

  const RowIndex index(ending, depth, misfiling);
  const std::uint64_t step = 1 + random_below(1 + (index.rows() >> random_int(0, 10)));
  const std::string error = error_of<Error>([&] {
    for (std::uint64_t first = 0; first < index.rows(); first += step) {
      index.for_each_block(first, std::min(index.rows(), first + step), [](auto&&...) {});
    }
  });
  RC_ASSERT(error.starts_with("the walk and the closed form disagree"));
}

TEST(Rows, LooksUpRowsInAnyOrderAndPositionsInAnyOrientation) {
  const Rows rows(Ending(std::vector(8, 15)));
  EXPECT_EQ(rows.size(), 1'256'873'339'786'750U);
  const Position one = Position::parse("i9 m7 m5 b4 m14 b3 a5 o1");
  const Position other = Position::parse("j13 e5 g2 l5 j2 f13 o6 m2");
  EXPECT_EQ(rows.at(179'553'334'255'250), one);
  EXPECT_EQ(rows.at(Numbers{1'131'186'005'808'075, 179'553'334'255'250, 1'131'186'005'808'075}),
            (std::vector{other, one, other}));
  EXPECT_EQ(rows.row_of(image(3, other)), 1'131'186'005'808'075U);
  EXPECT_TRUE(rows.at(Numbers()).empty());
  EXPECT_TRUE(Rows(Ending({1, 3})).at(Numbers()).empty());
}

TEST(Rows, CopiesAndVisitsRangesOnManyThreads) {
  const Ending ending(std::vector(8, 15));
  const Rows rows(ending);
  constexpr std::size_t kEach = 300;
  const auto check = [&](std::uint64_t first) {
    std::vector<Point> visited;
    for_each_variant(ending, first, first + kEach, [&](const Position& line) {
      visited.insert(visited.end(), line.moves().begin(), line.moves().end());
    });
    EXPECT_EQ(Position(Board(), std::span(visited).last(8)), rows.at(first + kEach - 1));
    // The room after the range is left as it was.
    visited.resize(8 * kEach + 8, 255);
    std::vector<Point> copied(8 * kEach + 8, 255);
    rows.copy(first, first + kEach, copied);
    EXPECT_EQ(copied, visited);
  };
  std::vector<std::jthread> threads;
  for (const std::uint64_t first : Numbers{0, rows.size() / 3, rows.size() - kEach}) {
    threads.emplace_back(check, first);
  }
}

TEST(Rows, RefusesABadRange) {
  const Ending ending({1, 3, 5});
  const Rows rows(ending);
  std::vector<Point> room(6);
  const auto visit = [](const Position&) { ADD_FAILURE(); };
  EXPECT_EQ(error_of([&] { rows.copy(3, 2, room); }),
            "the range of rows from 3 to 2 ends before it starts");
  EXPECT_EQ(error_of([&] { for_each_variant(ending, 25, 27, visit); }),
            "the range of rows from 25 to 27 goes past the end: (1,3,5) has 26 rows");
  EXPECT_EQ(error_of([&] { rows.copy(0, 3, room); }),
            "the range of rows from 0 to 3 has 9 points, and there is room for 6");
  rows.copy(26, 26, {});
  for_each_variant(ending, 26, 26, visit);
}

TEST(Rows, HasNothingOutsideItsEnding) {
  const Rows rows(Ending({1, 3, 5}));
  EXPECT_FALSE(rows.row_of(Position::parse("h8 h9 a1")));
  EXPECT_FALSE(rows.row_of(Position::parse("h8 h9")));
  EXPECT_EQ(error_of([&] { rows.at(26); }), "there is no row 26: (1,3,5) has the rows 0 to 25");
}

}  // namespace
}  // namespace jouseki::rows
