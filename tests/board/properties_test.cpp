#include "board/properties.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "support/expect.h"
#include "support/plain.h"
#include "support/random.h"

namespace jouseki {
namespace {

int gap(const char* moves) { return gap_of(Position::parse(moves).key()); }

TEST(Gap, IsTheLongestStepThatJoinsTheStones) {
  EXPECT_EQ(gap("h8"), 0);
  EXPECT_EQ(gap("h8 i9"), 1);
  EXPECT_EQ(gap("a1 o14"), 14);
  EXPECT_EQ(gap("a1 g1 c1 e1"), 2);  // a chain, whose ends are further apart
  EXPECT_EQ(gap("a1 b2 g4 h5"), 5);  // two pairs, each of which touches
  EXPECT_EQ(gap("h8 h9 i9 g7 o15 n14 k11 a1"), 6);
}

int black_threat(const char* moves, int size = 15) {
  return threat_of(Position::parse(moves, Board(size)).key(), Board(size), 0);
}

TEST(Threat, NeedsAFiveOnTheBoardWithNoStoneOfTheOtherColour) {
  EXPECT_EQ(black_threat("h8 a1 i8 a2 l8"), 3);
  EXPECT_EQ(black_threat("h8 a1 i8 a2 m8"), 2);  // too long for one five
  EXPECT_EQ(black_threat("h8 g8 i8 l8 j8"), 1);  // shut in on both sides
  EXPECT_EQ(black_threat("a3 h8 b2 h9 c1"), 1);  // on a diagonal of three points
  EXPECT_EQ(black_threat("a2 b2 b1 a3", 5), 1);
  EXPECT_EQ(black_threat("b3 c3 c2 b2", 5), 0);
}

RC_GTEST_PROP(Properties, AreThoseOfTheirDefinitions, ()) {
  const Board board = testing::random_board();
  const int stones = testing::random_int(1, kMaxMoves);
  const Position position = testing::random_int(0, 1) == 0
                                ? testing::random_position(board, stones)
                                : testing::random_tied_position(board, stones);
  for (const Property property : parse_properties("span gap symmetry black_threat white_threat")) {
    RC_ASSERT(value_of(property, position.key(), board) ==
              testing::value_plainly(property, position));
  }
}

TEST(Properties, AreReadAsPeopleTypeThem) {
  EXPECT_EQ(to_string(parse_properties(" Gap, Black-Threat，span ")), "gap,black_threat,span");
  EXPECT_THROW(parse_properties("gap,gap"), InputError);
  EXPECT_THROW(parse_properties("threat"), InputError);
  EXPECT_THROW(parse_properties(" , "), InputError);
}

}  // namespace
}  // namespace jouseki
