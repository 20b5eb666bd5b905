#include "game/game.h"

#include <gtest/gtest.h>

#include "game/solver.h"

namespace jouseki::game {
namespace {

TEST(Game, SeesScoresThatArriveAfterItsTreeWasSearched) {
  scores::Table scores;
  const Game game(Rule::parse("1,3"), protocol::OfferSymmetry::shape, scores);
  const auto value = [&] {
    return Solver(game, true_evaluator(game, 100)).range(game.tree().root(), Player::first);
  };
  EXPECT_EQ(value(), kUnknown);
  scores.set(Position::parse("h8 h9").key(), {0});
  EXPECT_EQ(value(), (Range{-1, 0}));
  scores.set(Position::parse("h8 i9").key(), {500});
  EXPECT_EQ(value(), (Range{0, 0}));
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
