#include "game/playable.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <random>

#include "jouseki/variants.h"
#include "naive_game.h"
#include "support/expect.h"
#include "support/protocols.h"
#include "support/random.h"

namespace jouseki::game {
namespace {

using protocol::Sameness;
using ratings::kDefaultMargin;
using ::testing::AllOf;
using ::testing::HasSubstr;
using testing::random_int;
using Winner = SolvedOpening::Winner;

ratings::Ratings rate_all(const Rule& rule,
                          const std::function<ratings::Outcome(const Position&)>& outcome) {
  std::vector<ratings::Ratings::Entry> entries;
  for_each_variant(rule, [&](const Position& v) {
    entries.push_back({v.key(), ratings::Score::verdict(outcome(v))});
  });
  return ratings::Ratings(entries);
}

// Each outcome has its own weight, from none to nearly all, so that games go every way.
ratings::Ratings random_ratings(const Rule& rule) {
  constexpr std::array kWeights = {0., 1., 1., 5., 20., 100.};
  const auto weight = [&] { return kWeights[random_int(0, kWeights.size() - 1)]; };
  std::discrete_distribution<int> draw{weight(), weight() + 0.1, weight()};
  std::mt19937 engine(random_int(0, 1'000'000));
  return rate_all(rule,
                  [&](const Position&) { return static_cast<ratings::Outcome>(draw(engine) - 1); });
}

SolvedOpening solve(const Rule& rule, const ratings::Ratings& ratings,
                    Sameness sameness = Sameness::board) {
  return solve_opening(rule, sameness, ratings, kDefaultMargin);
}

Sameness random_sameness() { return random_int(0, 1) == 0 ? Sameness::board : Sameness::shape; }

std::set<Key> as_set(const std::vector<Key>& keys) { return {keys.begin(), keys.end()}; }

// Checks rules from `make`.
template <class Make>
void check_against_minimax(Make make) {
  std::set<Winner> winners;
  EXPECT_TRUE(rc::check([&] {
    const Rule rule = make();
    RC_LOG() << rule;
    const ratings::Ratings ratings = random_ratings(rule);
    const Sameness sameness = random_sameness();
    const SolvedOpening solved = solve(rule, ratings, sameness);
    const NaiveGame::Result naive = NaiveGame(rule, ratings, sameness == Sameness::shape).solve();
    constexpr std::array kWinners = {Winner::second, Winner::none, Winner::first};
    RC_ASSERT(solved.winner == kWinners[naive.value + 1]);
    RC_ASSERT(std::ranges::equal(solved.playable, naive.even_ends));
    winners.insert(solved.winner);
  }));
  // Both kinds of game came up. The first player never wins, as the second has the first swap.
  EXPECT_EQ(winners, (std::set{Winner::none, Winner::second}));
}

// Four narrow squares and a fifth, on the smallest board.
Ending five_squares(int last) {
  std::vector<int> sides = {3, 3, 3, 3, last};
  sides[random_int(0, 3)] = 1;
  return Ending(sides, Board(5));
}

Rule random_five_swap() {
  const Ending ending = testing::random_ending(Board(5), random_int(1, 5), 2'000);
  const std::vector<int>& sides = ending.squares();
  Rule::Offers offers{};
  if (std::count(sides.begin() + 1, sides.end(), 1) > 0) return Rule(ending);
  for (int i = 0; i + 1 < ending.moves(); ++i) offers[i] = random_int(0, sides[i + 1] / 2 + 1);
  const bool anywhere = offers != Rule::Offers{} && random_int(0, 3) == 0;
  return Rule(ending, offers, Protocol::five_swap, anywhere);
}

TEST(Solver, AgreesWithTryingEveryOfferUnderFiveSwapWithEarlyOffers) {
  check_against_minimax(random_five_swap);
}

TEST(Solver, AgreesWithTryingEveryOfferUnderNFifthMoves) {
  check_against_minimax([] {
    const int most = random_int(0, 3);
    return Rule(five_squares(most < 3 ? 3 : 5), {0, 0, 0, most}, Protocol::n_fifth_moves);
  });
}

TEST(Solver, AgreesWithTryingEveryOfferUnderRif) {
  check_against_minimax([] { return Rule(five_squares(5), {}, Protocol::rif); });
}

TEST(Solver, AgreesWithTryingEveryOfferUnderYamaguchi) {
  check_against_minimax([] { return Rule(five_squares(5), {}, Protocol::yamaguchi); });
}

TEST(Solver, AgreesWithMinimaxUnderSwap2) {
  check_against_minimax([] {
    return Rule(Ending({1, 3, 3, 3, 2 * random_int(1, 2) + 1}, Board(5)), {}, Protocol::swap2);
  });
}

Rule random_small_rule() {
  constexpr std::array kProtocols = {Protocol::n_fifth_moves, Protocol::rif, Protocol::yamaguchi};
  if (random_int(0, 1) == 0) return random_five_swap();
  return Rule(five_squares(5), {}, kProtocols[random_int(0, 2)]);
}

// Scores about the margin, of which a few may be missing.
ratings::Ratings random_scores(const Rule& rule, std::mt19937& engine) {
  std::normal_distribution<double> score(random_int(-100, 100), random_int(10, 120));
  std::bernoulli_distribution missing(random_int(0, 1) * 0.02);
  std::vector<ratings::Ratings::Entry> entries;
  for_each_variant(rule, [&](const Position& variant) {
    if (!missing(engine)) entries.push_back({variant.key(), {static_cast<int>(score(engine))}});
  });
  return ratings::Ratings(entries);
}

// Scores that the true ones could be. Each is as far off as it may be, or right, and `lean` is how
// often it is too low.
ratings::Ratings random_truth(const Rule& rule, const Verdicts& verdicts, double lean,
                              std::mt19937& engine) {
  std::discrete_distribution<int> way{1 - lean, 0.2, lean};
  std::vector<ratings::Ratings::Entry> entries;
  for_each_variant(rule, [&](const Position& variant) {
    const auto score = verdicts.ratings.find(variant.key());
    const int sign = way(engine) - 1;
    entries.push_back({variant.key(), {score ? score->value + sign * verdicts.error : sign * 999}});
  });
  return ratings::Ratings(entries);
}

TEST(Bounds, HoldForAnyScoresWithinTheErrorAndOnlyTheDoubtfulOnesMatter) {
  int strictly_between = 0;
  EXPECT_TRUE(rc::check([&] {
    const Rule rule = random_small_rule();
    RC_LOG() << rule;
    const Sameness sameness = random_sameness();
    std::mt19937 engine(random_int(0, 1'000'000));
    const ratings::Ratings scores = random_scores(rule, engine);
    const Verdicts verdicts{scores, kDefaultMargin, random_int(0, 3) * random_int(0, 40)};
    const Bounds bounds = bound_playable(rule, sameness, verdicts);

    for (const double lean : {0.0, 0.1, 0.5, 0.9, 1.0}) {
      const ratings::Ratings truth = random_truth(rule, verdicts, lean, engine);
      const std::vector<Key> playable = solve(rule, truth, sameness).playable;
      RC_ASSERT(std::ranges::includes(playable, bounds.certain));
      RC_ASSERT(std::ranges::includes(bounds.possible, playable));
      if (playable != bounds.certain && playable != bounds.possible) ++strictly_between;

      std::vector<ratings::Ratings::Entry> deepened;
      for (const Key key : bounds.doubtful) deepened.push_back({key, *truth.find(key)});
      ratings::Ratings other = random_truth(rule, verdicts, 1 - lean, engine);
      other.overlay(ratings::Ratings(deepened));
      RC_ASSERT(solve(rule, other, sameness).playable == playable);
    }
  }));
  EXPECT_GT(strictly_between, 20);
}

RC_GTEST_PROP(Bounds, MeetWhenNoScoreIsInDoubt, ()) {
  const Rule rule = random_small_rule();
  const ratings::Ratings ratings = random_ratings(rule);
  const Bounds bounds = bound_playable(rule, Sameness::board, {ratings, kDefaultMargin, 500});
  RC_ASSERT(bounds.certain == solve(rule, ratings).playable);
  RC_ASSERT(bounds.possible == bounds.certain);
  RC_ASSERT(bounds.doubtful.empty());
}

// The even fifth moves of the four-move positions with fewer than D fifths that win for Black.
std::set<Key> by_the_theorem(const Rule& rule, const ratings::Ratings& ratings) {
  const std::vector<int>& sides = rule.squares();
  std::set<Key> playable;
  for_each_variant(Ending({sides.begin(), sides.end() - 1}, rule.board()),
                   [&](const Position& four) {
                     std::map<ratings::Outcome, std::set<Key>> fifths;
                     for (int point = 0; point < rule.board().points(); ++point) {
                       if (four.occupied(point) || rule.board().square_of(point) > sides[4])
                         continue;
                       const Key key = four.after(point).key();
                       fifths[ratings.find(key)->outcome(kDefaultMargin)].insert(key);
                     }
                     if (std::ssize(fifths[ratings::Outcome::black_wins]) < rule.offers()[3]) {
                       playable.merge(fifths[ratings::Outcome::even]);
                     }
                   });
  return playable;
}

RC_GTEST_PROP(Section7, BothProtocolsHaveThePlayableVariantsOfTheTheorem, ()) {
  const Rule five_swap = testing::random_fifths_rule(30'000);
  const ratings::Ratings ratings = random_ratings(five_swap);
  const std::set<Key> expected = by_the_theorem(five_swap, ratings);
  for (const Protocol protocol : {Protocol::five_swap, Protocol::n_fifth_moves}) {
    const Rule rule = testing::with_protocol(five_swap, protocol);
    RC_ASSERT(as_set(solve(rule, ratings).playable) == expected);
  }
}

TEST(Solver, AnOpeningStaysInPlayOnlyIfOptimalPlayPassesThroughIt) {
  // h8 h9 i9 i8 j10 is even. It also belongs to D3, h8 h9 j10, but D3 has a winning fourth move.
  const Rule rule = Rule::parse("(1,3,5,3,5)-<0,0,1,0>");
  const Key even = Position::parse("h8 h9 i9 i8 j10").key();
  const Key trap = Position::parse("h8 h9 j10 g7").key();
  const auto outcome = [&](const Position& variant) {
    if (variant.key() == trap) return ratings::Outcome::white_wins;
    return variant.key() == even ? ratings::Outcome::even : ratings::Outcome::black_wins;
  };
  const SolvedOpening solved = solve(rule, rate_all(rule, outcome));
  EXPECT_EQ(solved.even, 1);
  EXPECT_EQ(solved.playable, std::vector{even});
  EXPECT_EQ(solved.openings, rules::OpeningSet().set(find_opening("D4").index()));
}

TEST(Solver, RefusesToGuessAScore) {
  const Board board(7);
  const ratings::Ratings ratings =
      rate_all(Rule::parse("1,3,3", board), [](const Position&) { return ratings::Outcome::even; });
  EXPECT_THAT(testing::error_of([&] { solve(Rule::parse("1,3,5", board), ratings); }),
              AllOf(HasSubstr("no score for 18 of the 26 variants"), HasSubstr("\n  d4 d5 d6\n")));
}

}  // namespace
}  // namespace jouseki::game
