#include "game/game.h"

#include <gtest/gtest.h>

#include "game/solver.h"

namespace jouseki::game {
namespace {

Range value_of(const char* rule, const scores::Table& scores) {
  const Game game(Rule::parse(rule), protocol::OfferSymmetry::shape, scores);
  return Solver(game, in_words(game, {})).range(game.tree().root(), Player::first);
}

TEST(Game, IsEvenBeforeASwapAsSoonAsOneStoneIs) {
  scores::Table scores;
  EXPECT_EQ(value_of("3", scores), (Range{-1, 0}));
  scores.set(Position::parse("h9").key(), {500});
  EXPECT_EQ(value_of("3", scores), (Range{-1, 0}));
  scores.set(Position::parse("i9").key(), {0});
  EXPECT_EQ(value_of("3", scores), (Range{0, 0}));
}

// Whoever leaves the line lets the other swap, so one even variant makes plain 5-swap fair.
TEST(Game, SearchesNoFurtherThanItsScoresReach) {
  const Key variant = Position::parse("h8 h9 i9 g7 a1 o1 a15 o15").key();
  scores::Table scores;
  scores.set(variant, {500});
  EXPECT_EQ(value_of("15,15,15,15,15,15,15,15", scores), (Range{-1, 0}));
  scores.set(variant, {0});
  EXPECT_EQ(value_of("15,15,15,15,15,15,15,15", scores), (Range{0, 0}));
}

TEST(Game, HasNoScoreForAPositionInWhichNoOpeningEnds) {
  scores::Table scores;
  scores.set(Position::parse("h8").key(), {50});
  scores.set(Position::parse("h8 h9").key(), {70});
  const Game game(Rule::parse("1,3"), protocol::OfferSymmetry::shape, scores);
  EXPECT_EQ(game.score(Position::parse("h8").key()), std::nullopt);
  EXPECT_EQ(game.points(Position::parse("h8 h9").key(), Colour::white), -70);
  EXPECT_EQ(game.unscored(), 1U);
}

}  // namespace
}  // namespace jouseki::game
