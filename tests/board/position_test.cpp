#include "jouseki/position.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "board/cells.h"
#include "board/key.h"
#include "board/openings.h"
#include "support/expect.h"
#include "support/naive.h"
#include "support/random.h"

namespace jouseki::testing {
namespace {

TEST(PointOrder, RunsOutwardAndClockwiseFromNorth) {
  std::string names;
  for (Cell cell = 0; cell < 25; ++cell) names += Board().name(point_of(Board(), cell)) + ' ';
  EXPECT_EQ(names,
            "h8 h9 i8 h7 g8 i9 i7 g7 g9 h10 j8 h6 f8 i10 j9 j7 i6 g6 f7 f9 g10 j10 j6 f6 f10 ");
}

TEST(Position, ReadsMovesAsPeopleTypeThem) {
  for (const char* text : {"h8 h9 j10", "H8H9J10", " 1. h8, 2. h9, 3. j10 ", "ｈ８-h9-J10"}) {
    EXPECT_EQ(Position::parse(text).to_string(), "h8 h9 j10") << text;
  }
}

TEST(Position, NamesWhatIsWrongWithItsMoves) {
  EXPECT_EQ(error_of([] { Position::parse("h8 h8"); }), "h8 is played twice");
  EXPECT_EQ(error_of([] { Position::parse("h8 p1"); }),
            "'p1' is off the board, whose points are a1 to o15");
  EXPECT_THROW(Position::parse("h8 h99999999999"), InputError);
  EXPECT_THROW(Position::parse("h8 9"), InputError);
  EXPECT_THROW(Position::parse("a1 a2 a3 a4 a5 a6 a7 a8 a9"), InputError);
  EXPECT_THROW(Board(8), InputError);
}

RC_GTEST_PROP(Key, BelongsToOneShapeInEveryOrientation, ()) {
  const Position position = random_position(random_board(), random_int(0, kMaxMoves));
  RC_ASSERT(image(random_int(0, 7), position).key() == position.key());
  RC_ASSERT(shape_of(position.canonical()) == shape_of(position));
}

RC_GTEST_PROP(Key, PacksEightImagesAtOnceAsItWouldOneByOne, ()) {
  const Position position = random_position(random_board(), random_int(0, kMaxMoves));
  const int size = random_int(0, position.size());
  const auto together = pack_images(stones_of(position), size);
  for (Symmetry g = 0; g < kSymmetries; ++g) {
    RC_ASSERT(together[g] == pack(stones_of(image(g, position)), size));
  }
}

TEST(Position, HasNoFirstMovesBeyondItsOwn) {
  const Position position = Position::parse("h8 h9");
  EXPECT_EQ(position.first(2), position);
  EXPECT_THROW(position.first(-1), InputError);
  EXPECT_THROW(position.first(3), InputError);
}

TEST(Openings, AreTwentySixDifferentVariantsWithThreeNamesEach) {
  std::set<Key> keys;
  for (const Opening& opening : openings()) {
    keys.insert(opening.position().key());
    EXPECT_EQ(opening_of(image(3, opening.position(Board(5)))), &opening);
    for (const auto name : {opening.code, opening.name, opening.kanji}) {
      EXPECT_EQ(&find_opening(name), &opening);
    }
  }
  EXPECT_EQ(keys.size(), 26U);
  EXPECT_EQ(find_opening("kagetsu").position().to_string(), "h8 h9 i9");
  EXPECT_EQ(find_opening("D4 Kagetsu").code, "D4");
  EXPECT_EQ(find_opening("D4 Kagetsu 花月").code, "D4");
  EXPECT_THROW(find_opening("D5 Kagetsu"), InputError);
  EXPECT_EQ(opening_of(Position::parse("h9 h8 i9")), nullptr);
}

}  // namespace
}  // namespace jouseki::testing
