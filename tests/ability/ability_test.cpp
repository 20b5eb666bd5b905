// Ability, the table by opening and the study list, each against a plain count of every variant.
#include "ability/ability.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "ability/study_list.h"
#include "jouseki/count.h"
#include "jouseki/variants.h"
#include "support/naive.h"
#include "support/random.h"

namespace jouseki::ability {
namespace {

using testing::random_int;

constexpr std::uint64_t kNoLimit = 1'000'000'000;

void learn(Knowledge& knowledge, const Position& line) {
  for (int size = 1; size <= std::min(line.size(), knowledge.max_stones()); ++size) {
    knowledge.add(stones_of(line.first(size)), size);
  }
}

Knowledge knowledge_of(const Rule& rule, const std::vector<std::string>& lines, int shift = 0) {
  Knowledge knowledge(rule, shift);
  for (const auto& line : lines) learn(knowledge, Position::parse(line, rule.board()));
  return knowledge;
}

std::uint64_t known(const std::string& text, const std::vector<std::string>& lines, int shift = 0) {
  const Rule rule = Rule::parse(text);
  return measure(Theory(rule), knowledge_of(rule, lines, shift)).known.variants;
}

counting::OpeningCounts visit_and_count(const Ending& ending, const Ending& within) {
  counting::OpeningCounts counts;
  for_each_variant(ending, [&](const Position& variant) {
    if (within.contains(variant)) counts.add(rules::openings_of(ending, variant));
  });
  return counts;
}

std::vector<Position> variants_of(const Rule& rule) {
  std::vector<Position> all;
  for_each_variant(rule, [&](const Position& variant) { all.push_back(variant); });
  return all;
}

TEST(OpeningCounts, AgreeWithAVisitToEveryVariant) {
  const std::vector<std::pair<std::vector<int>, std::vector<int>>> cases = {
      {{1, 3}, {1, 3}},
      {{1, 3, 5}, {15, 15, 3}},
      {{1, 3, 5, 7, 9}, {1, 3, 5, 7, 9}},
      {{1, 5, 9, 5, 9}, {3, 9, 7, 3, 9}},
      {{9, 9, 3, 7, 7}, {7, 3, 9, 9, 5}},
      {{5, 7, 7, 3, 1}, {9, 9, 9, 9, 9}},
      {{1, 3, 3, 9, 3, 7}, {1, 3, 3, 7, 3, 9}},
      {{1, 3, 3, 3, 7, 3, 9}, {9, 9, 9, 9, 9, 9, 9}},
      {{1, 3, 3, 7, 3, 7, 3, 7}, {1, 3, 3, 7, 3, 7, 3, 7}},
  };
  for (const auto& [squares, others] : cases) {
    const Ending ending(squares);
    EXPECT_EQ(counting::count_by_opening(ending, Ending(others)),
              visit_and_count(ending, Ending(others)))
        << ending;
  }
}

RC_GTEST_PROP(OpeningCounts, AgreeForRandomEndingsOnAnyBoard, ()) {
  const Board board = testing::random_board();
  const int moves = random_int(3, 5);
  const Ending ending = testing::random_ending(board, moves, 200'000);
  const Ending within = testing::random_ending(board, moves, 1'000'000'000);
  RC_ASSERT(counting::count_by_opening(ending, within) == visit_and_count(ending, within));
}

RC_GTEST_PROP(Ability, CountsEachVariantOfTheFilesOrOfTheExpertOnce, ()) {
  const Rule rule = testing::random_rule(3'000);
  RC_PRE(rule.moves() <= 6);
  const Rule theirs(testing::random_ending(rule.board(), rule.moves(), 100'000));
  Knowledge knowledge(rule, 0, Theory(theirs));
  std::vector<Key> keys;
  Ability expected;
  for (const Position& variant : variants_of(rule)) {
    const bool in_files = variant.key() % 7 == 0;
    const Position turned = image(static_cast<int>(keys.size() % kSymmetries), variant);
    if (in_files) knowledge.add(stones_of(turned), turned.size());
    for (Tally* tally : {&expected.all, &expected.known}) {
      if (tally == &expected.known && !in_files && !theirs.contains(variant)) continue;
      ++tally->variants;
      tally->by_opening.add(rules::openings_of(*rule.ending(variant.size()), variant));
    }
    keys.push_back(variant.key());
  }
  std::ranges::sort(keys);
  for (const Theory& theory : {Theory(rule), Theory(rule, keys)}) {
    const Ability ability = measure(theory, knowledge);
    RC_ASSERT(ability.known.variants == expected.known.variants);
    RC_ASSERT(ability.known.by_opening == expected.known.by_opening);
    RC_ASSERT(ability.all.variants == expected.all.variants);
    RC_ASSERT(ability.all.by_opening == expected.all.by_opening);
  }
}

TEST(Ability, CountsPositionsWhateverTheOrderThatReachesThem) {
  EXPECT_EQ(known("rule-3", {"h8 h9 j10 i7 g7", "g7 i7 h8 h9 j10", "h8 i8 j10 g9 g7 a1"}), 1);
  EXPECT_EQ(known("rule-3", {"h8 h9 j10 i7", "h8 h9 j10 i7 a1"}), 0);
  EXPECT_EQ(known("free-renju-single", {"h8 h9 j10 i7 g7 g8"}), 4);
}

TEST(Ability, AShiftMovesWholePositionsThatStayOnTheBoard) {
  EXPECT_EQ(known("1,3,5", {"f6 f7 h8"}, 1), 0);
  EXPECT_EQ(known("1,3,5", {"f6 f7 h8"}, 2), 1);
  EXPECT_EQ(known("15,15", {"a1 o15"}, 14), 1);
  EXPECT_EQ(known("15,0", {"a1"}, 1000), 36);
}

RC_GTEST_PROP(Ability, ShiftsAgreeWithMovingEveryStone, ()) {
  const Board board = testing::random_board();
  const Position line = testing::random_position(board, 3);
  const int shift = random_int(0, 4);
  std::set<testing::Shape> shapes;
  for (int x = -shift; x <= shift; ++x) {
    for (int y = -shift; y <= shift; ++y) {
      Position moved(board);
      for (const Point point : line.moves()) {
        const auto [column, row] = std::pair(board.column(point) + x, board.row(point) + y);
        if (board.contains(column, row)) moved.play(board.point(column, row));
      }
      if (moved.size() == 3) shapes.insert(testing::shape_of(moved));
    }
  }
  const Rule rule(Ending(std::vector(3, board.size()), board));
  RC_ASSERT(measure(Theory(rule), knowledge_of(rule, {line.to_string()}, shift)).known.variants ==
            shapes.size());
}

TEST(Level, IncludesItsThresholds) {
  const auto level = [](std::uint64_t mine, std::optional<std::uint64_t> others = {}) {
    return name_of(judge({{mine, {}}, {1000, {}}}, {}, others));
  };
  EXPECT_EQ(level(950), "expert");
  EXPECT_EQ(level(949), "intermediate");
  EXPECT_EQ(level(101), "intermediate");
  EXPECT_EQ(level(100), "beginner");
  EXPECT_EQ(level(3, 30), "beginner");
  EXPECT_EQ(level(3, 29), "intermediate");
  EXPECT_EQ(level(0, 1), "beginner");
  EXPECT_EQ(level(0, 0), "intermediate");
}

TEST(StudyList, HoldsTheUnknownNextMovesOfEachPosition) {
  const Rule rule = Rule::parse("rule-3");
  const std::vector<std::string> lines = {"h8 h9 j10 i7 g7", "h8 h9 j10 i7 g8", "h8 h9 h10 h7"};
  const Knowledge knowledge = knowledge_of(rule, lines);
  std::set<Key> expected;
  for (const auto& line : lines) {
    const Position parent = Position::parse(line).first(4);
    for (Point point = 0; point < 225; ++point) {
      if (parent.occupied(point) || rule.board().square_of(point) > 9) continue;
      if (!knowledge.knows(parent.after(point).key())) expected.insert(parent.after(point).key());
    }
  }
  const StudyList list = what_to_study(Theory(rule), knowledge, kNoLimit);
  EXPECT_EQ(list.variants, std::vector(expected.begin(), expected.end()));
  EXPECT_TRUE(list.complete);
  ASSERT_EQ(list.branches.size(), 2);
  EXPECT_EQ(list.branches[0].line.to_string(), "h8 h9 j10 i7");
  EXPECT_EQ(list.branches[0].opening->name, "Sosei");
  EXPECT_EQ(list.branches[0].known, 2);
  EXPECT_EQ(list.branches[0].unknown, 75);
  EXPECT_EQ(list.branches[0].examples[0].to_string(), "h8 h9 j10 i7 i8");
  EXPECT_EQ(list.branches[1].unknown, 41);  // The position is its own mirror image.
}

TEST(StudyList, GoesBackToShorterPositionsWhenItMust) {
  const Rule rule = Rule::parse("rule-3");
  const StudyList list = what_to_study(Theory(rule), knowledge_of(rule, {"h8 h9 i9"}), kNoLimit);
  EXPECT_EQ(list.variants.size(),
            counting::count_by_opening(rule.endings()[0], rule.endings()[0]).each[3]);
  EXPECT_EQ(list.branches.at(0).moves_left, 2);
  EXPECT_EQ(what_to_study(Theory(rule), Knowledge(rule), kNoLimit).variants.size(), 65'104);
}

RC_GTEST_PROP(StudyList, HasSomethingNewUnlessAnExpertKnowsAll, ()) {
  const Rule rule = testing::random_rule(3'000);
  const Rule theirs(testing::random_ending(rule.board(), random_int(1, rule.moves()), 100'000));
  const StudyList list = what_to_study(Theory(rule), Knowledge(rule, 0, Theory(theirs)), kNoLimit);
  const auto is_theirs = [&](const Position& variant) { return theirs.contains(variant); };
  RC_ASSERT(list.variants.empty() == std::ranges::all_of(variants_of(rule), is_theirs));
  for (const Key key : list.variants) {
    const Position variant = Position::from_key(key, rule.board());
    RC_ASSERT(rule.contains(variant) && !theirs.contains(variant));
  }
  for (const Branch& branch : list.branches) {
    for (const Position& line : branch.examples) {
      RC_ASSERT(testing::is_legal_line(*rule.ending(line.size()), line));
      RC_ASSERT(std::ranges::binary_search(list.variants, line.key()));
    }
  }
}

TEST(StudyList, StopsAtItsLimitAndSaysSo) {
  const Rule rule = Rule::parse("free-renju");
  const StudyList list = what_to_study(Theory(rule), Knowledge(rule), 1000);
  EXPECT_FALSE(list.complete);
  EXPECT_GE(list.variants.size(), 1000);
  EXPECT_LT(list.variants.size(), 1225);
}

}  // namespace
}  // namespace jouseki::ability
