#include "engine/forced.h"

#include <gtest/gtest.h>

#include <array>
#include <sstream>
#include <string>
#include <vector>

namespace jouseki::engine {
namespace {

using scores::Ruleset;
using Kind = Forced::Kind;

Point point_named(const std::string& name) {
  return Board().point(name[0] - 'a', std::stoi(name.substr(1)) - 1);
}

// Black is to move unless it has more stones.
Forced forced(const std::string& black, const std::string& white,
              Ruleset ruleset = Ruleset::renju) {
  std::array<std::istringstream, 2> stones = {std::istringstream(black), std::istringstream(white)};
  std::vector<Point> moves;
  for (std::string name; stones[moves.size() % 2] >> name;) moves.push_back(point_named(name));
  return what_is_forced(Board(), moves, ruleset);
}

// White's stones in these leave h8 as the only defence.
constexpr const char* kFour = "f6 g7 i9 j10";
const Forced kBlockAtCentre{Kind::block, point_named("h8")};

TEST(Forced, AFiveComesBeforeABlock) {
  EXPECT_EQ(forced("a1 a2 a3 a4", kFour).kind, Kind::win);
  EXPECT_EQ(forced("a1 a2 a3 c4", kFour), kBlockAtCentre);
}

TEST(Forced, AnOpenFourCannotBeBlocked) {
  EXPECT_EQ(forced("h8 h9 h10 h11", "a1 a2 a3").kind, Kind::loss);
  EXPECT_EQ(forced("h8 h9 h10 h11", "a1 a2 h7"), (Forced{Kind::block, point_named("h12")}));
}

TEST(Forced, OnlyRenjuForbidsBlackTwoThrees) {
  EXPECT_EQ(forced("f8 g8 h9 h10", kFour).kind, Kind::loss);
  EXPECT_EQ(forced("f8 g8 h9 h10", kFour, Ruleset::standard), kBlockAtCentre);
  EXPECT_EQ(forced("f8 g8 h9 h10", kFour, Ruleset::freestyle), kBlockAtCentre);
  EXPECT_EQ(forced("e8 g8 h10 h11", kFour).kind, Kind::loss);
}

TEST(Forced, AThreeThatCannotBecomeAStraightFourIsNone) {
  EXPECT_EQ(forced("f8 g8 h9 h10 a1", "f6 g7 i9 j10 h11"), kBlockAtCentre);
  EXPECT_EQ(forced("f8 g8 h9 h10 a1 a3", "f6 g7 i9 j10 d8 j8"), kBlockAtCentre);
}

TEST(Forced, BlackMayMakeAFourAndAThreeButNotTwoFoursOrSix) {
  EXPECT_EQ(forced("e8 f8 g8 h9 h10", "f6 g7 i9 j10 a1"), kBlockAtCentre);
  EXPECT_EQ(forced("e8 f8 g8 h9 h10 h11", "f6 g7 i9 j10 a1 a3").kind, Kind::loss);
  EXPECT_EQ(forced("e8 g8 i8 k8", kFour).kind, Kind::loss);
  EXPECT_EQ(forced("e8 f8 g8 i8 j8", "f6 g7 i9 j10 d8").kind, Kind::loss);
}

TEST(Forced, SixInARowWinsAsTheGameSays) {
  const auto six_for_black = [](Ruleset ruleset) {
    return forced("a1 b1 c1 e1 f1", "a5 c5 e5 g5 i5", ruleset).kind;
  };
  EXPECT_EQ(six_for_black(Ruleset::freestyle), Kind::win);
  EXPECT_EQ(six_for_black(Ruleset::standard), Kind::nothing);
  EXPECT_EQ(six_for_black(Ruleset::renju), Kind::nothing);
  EXPECT_EQ(forced("a5 c5 e5 g5 i5 k5", "a1 b1 c1 e1 f1").kind, Kind::win);
}

}  // namespace
}  // namespace jouseki::engine
