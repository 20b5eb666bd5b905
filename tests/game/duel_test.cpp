#include "game/duel.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <tbb/task_arena.h>

#include <cmath>

#include "naive_solver.h"
#include "random_game.h"

namespace jouseki::game {
namespace {

RC_GTEST_PROP(Duel, IsLostWithoutErrorsOnlyInASeatThatIsLost, ()) {
  const Rule rule = random_small_rule();
  RC_LOG() << rule;
  const scores::Table scores = random_scores(rule);
  const Game game(rule, random_symmetry(), scores);
  NaiveSolver naive(game.machine(), Player::first, values_by(scores));
  const double lost = naive.value(game.machine().start()) == 0 ? 0 : 0.5;
  RC_ASSERT(duel(game, {.ability = 1, .games = 40}).lost == lost);
  RC_ASSERT(duel(game, {.noise = 0, .games = 40}).lost == lost);
}

RC_GTEST_PROP(Duel, GivesOneAnswerOnAnyNumberOfThreads, ()) {
  const Rule rule = random_small_rule();
  const scores::Table scores = random_scores(rule);
  const Game game(rule, random_symmetry(), scores);
  const auto lost_on = [&](int threads) {
    return tbb::task_arena(threads).execute(
        [&] { return duel(game, {.games = 150, .seed = 7}).lost; });
  };
  RC_ASSERT(lost_on(1) == lost_on(2));
}

// With one variant that is even, nobody can lose. If it wins for Black, the first player is lost,
// and the second loses by taking White: always if that looks won, and half the time if it looks
// even.
TEST(Duel, LosesAsOftenAsTheErrorSays) {
  const Rule rule = Rule::parse("1");
  const Key variant = Position::parse("h8").key();
  const auto played = [&](int score, double ability) {
    const scores::Table scores(std::vector<scores::Entry>{{variant, {score}}});
    return duel(Game(rule, OfferSymmetry::board, scores), {.ability = ability, .games = 40'000});
  };
  EXPECT_EQ(played(kDefaultMargin - 40, 0).lost, 0);

  const auto below = [](double deviations) { return std::erfc(-deviations / std::sqrt(2)) / 2; };
  const double takes_white = below(-2.4) + (below(-0.4) - below(-2.4)) / 2;
  for (const double ability : {0.0, 0.75}) {
    const auto [lost, low, high, winner] = played(kDefaultMargin + 40, ability);
    EXPECT_EQ(winner, Player::second);
    EXPECT_NEAR(lost, (1 + (1 - ability) * takes_white) / 2, 0.005);
    EXPECT_NEAR(high - low, 2 * 1.96 * std::sqrt(lost * (1 - lost) / 40'000), 1e-5);
    EXPECT_NEAR(lost, (low + high) / 2, 1e-4);
  }
}

}  // namespace
}  // namespace jouseki::game
