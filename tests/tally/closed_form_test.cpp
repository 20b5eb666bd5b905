#include "tally/closed_form.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "support/random.h"
#include "tally/walk.h"

namespace jouseki::tally {
namespace {

using ::testing::HasSubstr, ::testing::Optional;

Tally walked(const Ending& ending, const char* by) {
  return tally_under(ending, std::array{kEmptyKey}, parse_properties(by)).tally;
}

RC_GTEST_PROP(ClosedForm, GivesWhatTheWalkFinds, ()) {
  const Ending ending = testing::random_ending(300'000);
  const Tally found = walked(ending, "symmetry,span");
  RC_ASSERT(found == tally_in_closed_form(ending, found.by()));
  RC_ASSERT(!disagreement(found, {&ending, 1}));
}

TEST(ClosedForm, FindsOutAVariantThatIsMissingOrMisplaced) {
  const Ending ending({1, 3, 5});
  const auto with_rows = [&](const char* by, const std::vector<std::uint64_t>& cells) {
    return disagreement(Tally::of_cells(parse_properties(by), cells).value(), {&ending, 1});
  };
  EXPECT_EQ(with_rows("span", walked(ending, "span").cells()), std::nullopt);
  EXPECT_THAT(with_rows("gap", {3, 1, 25}), Optional(HasSubstr("25 variants of 3 moves, but")));
  EXPECT_THAT(with_rows("gap", {2, 1, 1, 3, 1, 26}), Optional(HasSubstr("of 2 moves")));
  EXPECT_THAT(with_rows("gap,span", {3, 1, 2, 26}), Optional(HasSubstr("3 moves, span 2")));
  EXPECT_THAT(with_rows("symmetry", {3, 1, 26}), Optional(HasSubstr("symmetry 1")));
}

TEST(Tally, TakesOnlyCellsThatItCouldHaveWritten) {
  const auto takes = [](const std::vector<std::uint64_t>& cells) {
    return Tally::of_cells({Property::gap}, cells).has_value();
  };
  EXPECT_TRUE(takes({3, 1, 5, 3, 2, 21}));
  EXPECT_FALSE(takes({3, 2, 21, 3, 1, 5}));
  EXPECT_FALSE(takes({3, 1, 5, 3, 1, 21}));
  EXPECT_FALSE(takes({3, 1, 0}));
  EXPECT_FALSE(takes({3, (1ULL << 32) + 1, 5}));
  EXPECT_FALSE(takes({3, 1, 5, 3}));
}

}  // namespace
}  // namespace jouseki::tally
