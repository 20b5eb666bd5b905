#include "scores/table.h"

#include <gtest/gtest.h>

namespace jouseki::scores {
namespace {

Key key(const char* moves) { return Position::parse(moves).key(); }

TEST(Table, KeepsEachScoresEffortAndVerdictUnderAnUpperLayer) {
  const Score shallow{35, false, {1'000, 0}};
  const Score deep{-20, false, {Effort::kMaxNodes, Effort::kMaxMilliseconds}};
  const Score verdict = Score::of(Verdict::white_wins);
  Table table(std::vector<Entry>{{key("h8 h9"), shallow}, {key("h8 i9"), shallow}});
  table.overlay(Table(std::vector<Entry>{{key("h8 i9"), deep}, {key("h8 h10"), verdict}}));
  EXPECT_EQ(table.size(), 3U);
  EXPECT_EQ(table.find(key("h8 h9")), shallow);
  EXPECT_EQ(table.find(key("h8 i9")), deep);
  EXPECT_EQ(table.find(key("h8 h10")), verdict);
  EXPECT_EQ(table.find(key("h8")), std::nullopt);
}

TEST(Table, HasOnlyThePartsOfTheScoresThatAreLeftInIt) {
  Table table;
  table.set(key("h8"), {1, false, {0, 50}});
  EXPECT_TRUE(table.parts().milliseconds);
  table.set(key("h8"), {1, false, {100, 0}});
  const Parts parts = table.parts();
  EXPECT_TRUE(parts.nodes && !parts.milliseconds && !parts.verdicts);
}

TEST(Table, CountsOnlyTheRulesVariants) {
  const Table table(std::vector<Entry>{
      {key("h8"), {1}}, {key("h8 h9"), {2}}, {key("h8 h10"), {3}}, {key("h8 h9 j10"), {400}}});
  EXPECT_EQ(table.count(Rule::parse("1,3")), 1U);
  EXPECT_EQ(table.count(Rule::parse("1,3,5:1")), 2U);
  EXPECT_EQ(table.count(Rule::parse("1,3,5:1"), [](const Score& of) { return of.value > 2; }), 1U);
}

}  // namespace
}  // namespace jouseki::scores
