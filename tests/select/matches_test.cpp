// Counts and samples that rest on the closed form for a pattern.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>

#include "rows/row_index.h"
#include "select/filter.h"
#include "select/sampling.h"
#include "support/expect.h"
#include "support/naive_pattern.h"
#include "support/random.h"

namespace jouseki::select {
namespace {

Source eight_free_moves() { return Source(Rule(Ending(std::vector(8, 15)))); }

// The rows of a rule that has one ending.
Numbers rows_chosen(const Source& source, const FilterOptions& options, OnProgress progress = {}) {
  Numbers rows;
  Filter(source, options, std::move(progress))
      .for_each("", leave_as_it_is, [&](const Batch& batch) {
        rows.insert(rows.end(), batch.rows.begin(), batch.rows.end());
      });
  return rows;
}

TEST(Matches, AreCountedAtOnceInARuleOfAnySize) {
  const Source source = eight_free_moves();
  FilterOptions options;
  options.after = Position::parse("a1 o14 c3 m2 d9 k12");
  Filter filter(source, options);
  EXPECT_TRUE(filter.counts_at_once());
  EXPECT_EQ(filter.estimate(), 219U * 218U);
  EXPECT_EQ(filter.count_by_moves()[8], 219U * 218U);

  options.rows = RowRange{0, 1000};
  EXPECT_FALSE(Filter(source, options).counts_at_once());
}

// The position of this opening can be reached, but only if Black takes the centre last.
TEST(Matches, AnOpeningNeedsItsMovesInTheirOrder) {
  const Source source(Rule::parse("5,5,3,5"));
  FilterOptions options;
  options.after = find_opening("D1").position();
  EXPECT_GT(Filter(source, options).estimate(), 0U);
  options.opening = &find_opening("D1");
  EXPECT_EQ(Filter(source, options).estimate(), 0U);
}

RC_GTEST_PROP(Matches, ASampleWithinAnyRowsIsThatManyOfTheirMembers, ()) {
  const Ending ending = testing::random_small_ending(300);
  const Source source{Rule(ending)};
  const rows::RowIndex index(ending);
  const std::uint64_t member = testing::random_below(index.rows());
  const counting::Pattern pattern = testing::random_pattern(index.at(member));
  FilterOptions options;
  options.span = pattern.span;
  if (!pattern.through.empty()) options.after = pattern.through.front();
  options.rows = RowRange{member - testing::random_below(member + 1) / testing::random_int(1, 9),
                          member + 1 + testing::random_below(index.rows() - member)};
  const Numbers members = rows_chosen(source, options);
  options.sample = testing::random_int(1, 8);
  const Numbers sample = rows_chosen(source, options);
  RC_ASSERT(sample.size() == std::min<std::size_t>(*options.sample, members.size()));
  RC_ASSERT(std::ranges::includes(members, sample));
}

template <int Excess>
std::uint64_t miscount(const Ending& ending, const counting::Pattern& pattern) {
  return counting::count_matching(ending, pattern) + Excess;
}

TEST(Matches, AScanNoticesAWrongCount) {
  const Source source(Rule::parse("1,3,5,5"));
  FilterOptions options;
  options.span = 3;
  for (const Candidates::ClosedForm closed_form : {miscount<-1>, miscount<1>}) {
    const Candidates candidates(source, options, {}, closed_form);
    const auto scan = [&] {
      candidates.scan("", leave_as_it_is, [](const Batch&) { return true; });
    };
    EXPECT_TRUE(
        testing::error_of<Error>(scan).starts_with("the walk and the closed form disagree"));
  }
}

TEST(Matches, TheProgressOfAScanIsTheMatchesThatItHasFound) {
  FilterOptions options;
  options.after = Position::parse("h8 h9 i9 g7");
  std::pair<std::uint64_t, std::uint64_t> last;
  const auto note = [&](auto, std::uint64_t done, std::uint64_t total) { last = {done, total}; };
  const std::uint64_t matches =
      rows_chosen(Source(Rule::parse("free-renju")), options, note).size();
  EXPECT_EQ(last, std::pair(matches, matches));
}

TEST(Matches, TheProgressOfASampleIsTheVariantsThatItHas) {
  FilterOptions options;
  options.span = 3;
  options.sample = 100;
  Numbers found;
  const auto note = [&](std::string_view doing, std::uint64_t done, std::uint64_t total) {
    EXPECT_EQ(total, 100U);
    if (doing == "Sampling") found.push_back(done);
  };
  // There are 347 matches, so the first hundred draws have repeats.
  EXPECT_EQ(rows_chosen(Source(Rule::parse("rule-24")), options, note).size(), 100U);
  ASSERT_GT(found.size(), 1U);
  EXPECT_TRUE(std::ranges::is_sorted(found));
  EXPECT_EQ(std::ranges::count(found, 100), 1);
}

TEST(Matches, ASampleOfMostOfThemComesFromAList) {
  const Source source(Rule::parse("1,3,5,7,9"));
  FilterOptions options;
  options.span = 5;
  const Numbers members = rows_chosen(source, options);
  ASSERT_GT(members.size(), 10'000U);
  options.sample = members.size() - 1;
  const Numbers sample = draw_members(Candidates(source, options));
  EXPECT_EQ(sample.size(), members.size() - 1);
  EXPECT_TRUE(std::ranges::includes(members, sample));
}

// The first range is so short that its candidates are tried. For the others, matches are drawn.
TEST(Matches, ASampleWithinSomeRowsIsUniform) {
  const Source source(Rule::parse("5,5"));
  for (const RowRange rows : {RowRange{4, 15}, RowRange{5, 19}, RowRange{3, 80}}) {
    FilterOptions options;
    options.span = 3;
    options.rows = rows;
    std::map<std::uint64_t, int> tally;
    for (const std::uint64_t row : rows_chosen(source, options)) tally[row] = 0;
    options.sample = 4;
    const Candidates candidates(source, options);
    constexpr int kEach = 20;
    for (options.seed = 0; 4 * options.seed < kEach * tally.size(); ++options.seed) {
      for (const std::uint64_t number : draw_members(candidates)) ++tally.at(rows.first + number);
    }
    double sum = 0;
    for (const auto& [row, seen] : tally) sum += 1.0 * (seen - kEach) * (seen - kEach) / kEach;
    EXPECT_LT(sum, 2.0 * static_cast<double>(tally.size()));
  }
}

}  // namespace
}  // namespace jouseki::select
