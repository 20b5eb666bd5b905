#include "board/properties.h"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace jouseki
