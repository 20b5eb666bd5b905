#include "count/overlap.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "count/ladder.h"
#include "support/expect.h"
#include "support/naive.h"
#include "support/random.h"

namespace jouseki::counting {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::random_int;

// Often with several endings, and of a length that the other rule is likely to have too.
Rule random_rule(Board board, int moves) {
  const Ending ending = testing::random_ending(board, moves, 5'000);
  Rule::Offers offers{};
  if (std::count(ending.squares().begin() + 1, ending.squares().end(), 1) == 0) {
    for (int i = 0; i + 1 < moves; ++i) offers[i] = random_int(0, 1);
  }
  const bool anywhere = moves < 4 && offers != Rule::Offers{} && random_int(0, 1) == 0;
  return Rule(ending, offers, Protocol::five_swap, anywhere);
}

std::set<testing::Shape> variants_of(const Rule& rule) {
  std::set<testing::Shape> all;
  for (const Ending& ending : rule.endings()) all.merge(testing::naive_enumerate(ending).variants);
  return all;
}

RC_GTEST_PROP(Overlap, IsTheIntersectionOfTheEnumeratedSets, ()) {
  const Board board(2 * random_int(2, 3) + 1);
  const Rule a = random_rule(board, random_int(1, 5));
  const Rule b = random_rule(board, random_int(0, 2) > 0 ? a.moves() : random_int(1, 5));
  const auto in_a = variants_of(a);
  const auto in_b = variants_of(b);
  const std::uint64_t both = std::ranges::count_if(in_a, [&](auto& v) { return in_b.contains(v); });
  RC_ASSERT(count_overlap(a, b) == both);
  RC_ASSERT(count_overlap(b, a) == both);

  const auto example = variant_only_in(a, b);
  RC_ASSERT(example.has_value() == (both < in_a.size()));
  if (!example) return;
  RC_ASSERT(testing::is_legal_line(*a.ending(example->size()), *example));
  RC_ASSERT(!in_b.contains(testing::shape_of(*example)));
}

TEST(Overlap, GoesByEachColoursSquaresAndNotByTheirOrder) {
  EXPECT_EQ(count_overlap(Rule::parse("9,7,5,3,1"), Rule::parse("rule-3")), 65'104);
  EXPECT_EQ(common_ending(Ending({1, 5, 9, 5, 9}), Ending({7, 7, 5, 3, 3})),
            Ending({1, 3, 5, 5, 7}));
}

TEST(Overlap, IsEmptyWhenBothColoursWouldNeedTheCentre) {
  EXPECT_FALSE(common_ending(Ending({1, 3}), Ending({3, 1})));
}

std::vector<std::string> rungs(std::string_view from, std::string_view to) {
  std::vector<std::string> rules;
  for (const Rung& rung : ladder(Rule::parse(from), Rule::parse(to))) {
    rules.push_back(rung.rule.to_string());
  }
  return rules;
}

RC_GTEST_PROP(Ladder, EachStepAddsTheFewestVariantsAndTheEarliestWinsATie, ()) {
  const Ending start = testing::random_ending(1'000'000'000);
  const Board board = start.board();
  std::vector<int> goal = start.squares();
  for (int& side : goal) side += 2 * random_int(0, (board.size() - side) / 2);
  const std::vector<Rung> steps = ladder(Rule(start), Rule(Ending(goal, board)));
  RC_ASSERT(steps.front().rule == Rule(start));
  RC_ASSERT(steps.back().rule.squares() == goal);
  for (std::size_t i = 1; i < steps.size(); ++i) {
    RC_ASSERT(steps[i].known == steps[i - 1].variants);
    bool passed = false;
    for (int move = 0; move < start.moves(); ++move) {
      std::vector<int> sides = steps[i - 1].rule.squares();
      sides[move] += 2;
      if (sides[move] > goal[move]) continue;
      passed = passed || sides == steps[i].rule.squares();
      RC_ASSERT(count(Ending(sides, board)).variants >= steps[i].variants + (passed ? 0 : 1));
    }
    RC_ASSERT(passed);
  }
}

TEST(Ladder, KeepsTheFirstRulesProtocolUntilItReachesTheSecond) {
  EXPECT_THAT(rungs("rule-4", "1,3,5,7,13"),
              ElementsAre("(1,3,5,7,9)-<0,0,0,5> 5-swap", "(1,3,5,7,11)-<0,0,0,5> 5-swap",
                          "(1,3,5,7,13) 5-swap"));
  EXPECT_THAT(rungs("rule-3", "rule-4"), ElementsAre("(1,3,5,7,9) 5-swap"));
  EXPECT_THAT(rungs("rule-3", "taraguchi-10"),
              ElementsAre("(1,3,5,7,9) 5-swap", HasSubstr("anywhere")));
}

TEST(Ladder, SaysWhyTwoRulesCannotBeJoined) {
  const auto error = [](auto from, auto to) { return testing::error_of([&] { rungs(from, to); }); };
  EXPECT_THAT(error("rule-10", "rule-3"), HasSubstr("same length"));
  EXPECT_THAT(error("rule-3", "free-renju-single"), HasSubstr("leave that offer out"));
  EXPECT_THAT(error("rif", "rule-3"), HasSubstr("move 4 would shrink from 15 to 7"));
}

}  // namespace
}  // namespace jouseki::counting
