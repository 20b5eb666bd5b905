#include "count/pattern.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "count/opening_counts.h"
#include "count/shapes.h"
#include "jouseki/count.h"
#include "support/naive_pattern.h"
#include "support/random.h"

namespace jouseki::counting {
namespace {

using namespace testing;

Ending free_moves(int moves, Board board = {}) {
  return Ending(std::vector(moves, board.size()), board);
}

// The variants whose span is exactly 3, 4 and so on.
std::vector<std::uint64_t> by_span(const char* rule) {
  const Ending ending = Rule::parse(rule).endings().back();
  std::vector<std::uint64_t> variants;
  for (int span = 3; span <= 15; ++span) {
    variants.push_back(count_matching(ending, {.span = span}) -
                       count_matching(ending, {.span = span - 1}));
  }
  return variants;
}

RC_GTEST_PROP(Pattern, CountsTheVariantsThatMeetTheDefinitions, ()) {
  const Ending ending = random_small_ending(500);
  const std::vector<Position> variants = naive_variants(ending);
  for (int round = 0; round < 3; ++round) {
    const Pattern pattern = random_pattern(variants[random_below(variants.size())]);
    BySymmetry expected{};
    for (const Position& variant : variants) {
      if (naive_matches(ending, pattern, variant)) ++expected[naive_symmetries(variant)];
    }
    RC_ASSERT(count_by_symmetry(ending, pattern) == expected);
  }
}

RC_GTEST_PROP(Pattern, ThatIsEmptyMatchesEveryVariant, ()) {
  const Ending ending = random_ending(~std::uint64_t{0});
  RC_ASSERT(count_matching(ending, {}) == count(ending).variants);
}

TEST(Pattern, GivesTheKnownTallies) {
  EXPECT_EQ(by_span("free-renju"),
            (std::vector<std::uint64_t>{24'462, 520'296, 3'776'881, 16'124'900, 49'680'348,
                                        121'881'696, 251'348'907, 449'121'000, 706'053'850,
                                        978'586'760, 1'178'406'117, 1'173'718'956, 814'883'496}));
  EXPECT_EQ(by_span("rule-24"),
            (std::vector<std::uint64_t>{347, 5'481, 28'702, 84'352, 185'032, 344'355, 392'567,
                                        322'575, 268'273, 157'208, 121'854, 83'116, 42'122}));
  EXPECT_EQ(count_by_symmetry(Rule::parse("rule-24").endings().back()),
            (BySymmetry{0, 2'034'130, 1'844, 0, 10}));
}

TEST(Pattern, AgreesWithTheCountsByOpening) {
  const Ending ending({15, 7, 9, 15, 3, 11});
  const OpeningCounts expected = count_by_opening(ending, ending);
  for (const Opening& opening : openings()) {
    EXPECT_EQ(count_matching(ending, {.through = {opening.position()}}),
              expected.each[opening.index()]);
  }
}

TEST(Pattern, CountsEightFreeMovesWithoutOverflow) {
  EXPECT_EQ(count_matching(free_moves(8), {}), count(free_moves(8)).variants);
  // Only the variants that touch two opposite edges are wider than 14.
  const std::uint64_t narrower = count_matching(free_moves(8), {.span = 14});
  EXPECT_GT(narrower, count(free_moves(8)).variants / 2);
  EXPECT_LT(narrower, count(free_moves(8)).variants);
}

TEST(Shapes, AreTheKnownNumbers) {
  EXPECT_EQ(count_shapes(free_moves(5)), 495'971'427U);
  EXPECT_EQ(count_shapes(free_moves(8)), 231'459'803'198'386U);
  EXPECT_EQ(count_shapes(Ending({15, 15, 13})), std::nullopt);
}

TEST(Shapes, AreTheVariantsUpToTranslation) {
  for (const auto& [size, moves] : {std::pair(5, 1), {15, 1}, {9, 2}, {5, 3}, {7, 3}, {5, 4}}) {
    const Ending ending = free_moves(moves, Board(size));
    EXPECT_EQ(count_shapes(ending), naive_shapes(naive_variants(ending))) << ending;
  }
}

}  // namespace
}  // namespace jouseki::counting
