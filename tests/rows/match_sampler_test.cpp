#include "rows/match_sampler.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "support/naive_pattern.h"
#include "support/random.h"

namespace jouseki::rows {
namespace {

using counting::Pattern;

// How many standard deviations Pearson's statistic lies above its mean, over `each` draws for each
// match. It throws if a draw does not match.
double unevenness(const std::vector<Ending>& endings, const Pattern& pattern, int each) {
  MatchSampler sampler;
  std::map<Key, int> tally;
  for (const Ending& ending : endings) {
    sampler.add(ending, pattern);
    for (const Position& variant : testing::naive_variants(ending)) {
      if (testing::naive_matches(ending, pattern, variant)) tally[variant.key()] = 0;
    }
  }
  SplitMix64 random(1);
  for (std::size_t i = 0; i < each * tally.size(); ++i) ++tally.at(sampler.draw(random));
  double sum = 0;
  for (const auto& [key, seen] : tally) sum += 1.0 * (seen - each) * (seen - each) / each;
  const auto freedom = static_cast<double>(tally.size() - 1);
  return (sum - freedom) / std::sqrt(2 * freedom);
}

// In each of these, many variants are symmetric, fit several windows or have several images of a
// position, and many others do not.
TEST(MatchSampler, DrawsEveryMatchEquallyOften) {
  const Board board(5);
  const auto line = [&](const char* moves) { return Position::parse(moves, board); };
  const auto ending = [&](std::vector<int> sides) { return Ending(std::move(sides), board); };
  EXPECT_LT(unevenness({ending({3, 3, 3, 3, 3})}, {.span = 5}, 25), 4);
  EXPECT_LT(unevenness({ending({5, 5})}, {.span = 4}, 40), 4);
  EXPECT_LT(unevenness({ending({3, 5}), ending({3, 5, 3})}, {.span = 3}, 25), 4);
  EXPECT_LT(unevenness({ending({3, 3, 5})}, {.through = {line("c4")}, .span = 4}, 25), 4);
  EXPECT_LT(unevenness({ending({3, 3, 3, 3, 3})}, {.through = {line("c3 c4"), line("b2")}}, 60), 4);
}

RC_GTEST_PROP(MatchSampler, ReachesEveryMatchAndNothingElse, ()) {
  const Ending ending = testing::random_small_ending(40);
  const std::vector<Position> variants = testing::naive_variants(ending);
  const Pattern pattern = testing::random_pattern(variants[testing::random_below(variants.size())]);
  std::set<Key> matches;
  for (const Position& variant : variants) {
    if (testing::naive_matches(ending, pattern, variant)) matches.insert(variant.key());
  }
  MatchSampler sampler;
  sampler.add(ending, pattern);
  SplitMix64 random(1);
  std::set<Key> drawn;
  for (std::size_t i = 0; i < 30 * matches.size() && drawn.size() < matches.size(); ++i) {
    drawn.insert(sampler.draw(random));
  }
  RC_ASSERT(drawn == matches);
}

}  // namespace
}  // namespace jouseki::rows
