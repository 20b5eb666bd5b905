#include "select/filter.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <map>

#include "export/export.h"
#include "jouseki/variants.h"
#include "rows/row_index.h"
#include "rows/sample.h"
#include "rules/opening_cache.h"
#include "support/expect.h"
#include "support/random.h"

namespace jouseki::select {
namespace {

using testing::random_int;
// Each variant by its moves and its row.
using Rows = std::map<std::pair<int, std::uint64_t>, Position>;

Rows selected(const Source& source, const FilterOptions& options) {
  Rows rows;
  Filter(source, options)
      .for_each(
          "", [](Batch&) {},
          [&](const Batch& batch) {
            for (std::size_t i = 0; i < batch.size(); ++i) {
              const std::pair place(batch.moves, batch.rows[i]);
              if (!rows.empty() && rows.rbegin()->first >= place)
                throw Error("rows are out of order");
              rows.emplace(place, Position(source.rule().board(), batch.line(i)));
            }
          });
  return rows;
}

// The same, apart from a sample, by asking about every variant.
Rows sifted(const Rule& rule, const FilterOptions& options) {
  const RowRange range = options.rows.value_or(RowRange());
  Rows rows;
  for (const Ending& ending : rule.endings()) {
    if (options.moves.value_or(ending.moves()) != ending.moves()) continue;
    std::uint64_t row = 0;
    for_each_variant(ending, [&](const Position& variant) {
      if (row >= range.first && row < range.last.value_or(row + 1) &&
          (options.opening == nullptr ||
           rules::openings_of(ending, variant)[options.opening->index()])) {
        rows.emplace(std::pair(ending.moves(), row), variant);
      }
      ++row;
    });
  }
  return rows;
}

FilterOptions random_ranges(const Rule& rule) {
  FilterOptions options;
  if (random_int(0, 1) == 1) options.opening = &openings()[random_int(0, kOpenings - 1)];
  if (random_int(0, 1) == 1) {
    const Ending& ending = *rc::gen::elementOf(rule.endings());
    const int rows = static_cast<int>(rows::RowIndex(ending).rows());
    const int first = random_int(0, rows);
    options.moves = ending.moves();
    options.rows = RowRange{std::uint64_t(first), std::uint64_t(random_int(first, rows))};
  }
  return options;
}

RC_GTEST_PROP(Filter, HasExactlyTheVariantsThatFitTheOptions, ()) {
  const Rule rule = testing::random_rule(200'000);
  const FilterOptions options = random_ranges(rule);
  RC_ASSERT(selected(Source(rule), options) == sifted(rule, options));
}

RC_GTEST_PROP(Filter, SkipsNoVariantOfAnOpeningInAnEndingOfAnySize, ()) {
  const Ending ending =
      testing::random_ending(testing::random_board(), random_int(3, kMaxMoves), ~0ULL);
  const rows::RowIndex index(ending);
  // Rows with Black on the centre and White beside it come first, if the ending has any.
  const std::uint64_t near = index.rows_before(pack({0}, 1), 9);
  const std::uint64_t first = testing::random_below(1 + (near >> random_int(0, 8)));
  const std::uint64_t last = std::min(index.rows(), first + 300'000);
  std::vector<Point> points((last - first) * ending.moves());
  index.read(first, points);

  FilterOptions options;
  options.rows = RowRange{first, last};
  options.opening = &openings()[random_int(0, kOpenings - 1)];
  rules::OpeningCache cache(ending);
  Numbers expected;
  for (std::uint64_t row = first; row < last; ++row) {
    const std::span line(&points[(row - first) * ending.moves()], ending.moves());
    if (cache.openings(line)[options.opening->index()]) expected.push_back(row);
  }
  Numbers found;
  Filter(Source(Rule(ending)), options)
      .for_each(
          "", [](Batch&) {},
          [&](const Batch& batch) {
            found.insert(found.end(), batch.rows.begin(), batch.rows.end());
          });
  RC_ASSERT(found == expected);
}

RC_GTEST_PROP(Filter, ASampleIsThatManyOfWhatTheOtherOptionsLeave, ()) {
  const Rule rule = testing::random_rule(200'000);
  FilterOptions options = random_ranges(rule);
  const Rows all = sifted(rule, options);
  options.sample = random_int(1, 300);
  const Rows sample = selected(Source(rule), options);
  RC_ASSERT(sample.size() == std::min<std::size_t>(*options.sample, all.size()));
  for (const auto& [place, variant] : sample) RC_ASSERT(all.at(place) == variant);
}

RC_GTEST_PROP(Filter, OfAStoredSubsetIsThePartOfItThatFits, ()) {
  const Rule rule = testing::random_rule(200'000);
  const testing::Scratch folder;
  FilterOptions first;
  first.sample = random_int(1, 3000);
  io::OutputFile file(folder / "part.h5");
  exporting::export_variants(Source(rule), first, file, exporting::Format::hdf5);

  const FilterOptions second = random_ranges(rule);
  const Rows fitting = sifted(rule, second);
  Rows expected = selected(Source(rule), first);
  std::erase_if(expected, [&](const auto& row) { return !fitting.contains(row.first); });
  RC_ASSERT(selected(Source::open(folder / "part.h5"), second) == expected);
}

RC_GTEST_PROP(OpeningCache, AgreesWithTheDefinitionWhenSquaresShrink, ()) {
  std::vector<int> squares = {1, 3, 5};
  for (int more = random_int(1, 5); more > 0; --more) squares.push_back(2 * random_int(1, 5) + 1);
  const Ending ending(squares);
  rules::OpeningCache cache(ending);
  Position line;
  for (const int side : squares) {
    Point point = 0;
    do {
      point = point_of(ending.board(), random_int(0, side * side - 1));
    } while (line.occupied(point));
    line.play(point);
  }
  // Changing one stone at a time is what makes the cache answer from memory.
  for (int move = 0; move < line.size(); ++move) {
    std::vector moves(line.moves().begin(), line.moves().end());
    for (Point point = 0; point < kCells; ++point) {
      if (line.occupied(point)) continue;
      moves[move] = point;
      const Position variant(ending.board(), moves);
      if (ending.contains(variant))
        RC_ASSERT(cache.openings(moves) == rules::openings_of(ending, variant));
    }
  }
}

// Pearson's statistic, for outcomes that should be equally common.
template <class Outcome>
double chi_squared(const std::map<Outcome, int>& tally, int draws) {
  const double expected = static_cast<double>(draws) / static_cast<double>(tally.size());
  double sum = 0;
  for (const auto& [outcome, seen] : tally) sum += (seen - expected) * (seen - expected) / expected;
  return sum;
}

TEST(Sample, EverySubsetIsEquallyLikely) {
  constexpr int kDraws = 35'000;
  const auto evens = [](Numbers& drawn) { std::erase_if(drawn, [](auto n) { return n % 2; }); };
  std::array<std::map<Numbers, int>, 3> tallies;
  for (int seed = 0; seed < kDraws; ++seed) {
    ++tallies[0][rows::draw_sample(7, 3, seed)];
    ++tallies[1][rows::draw_sample(7, 4, seed)];
    SplitMix64 random(seed);
    ++tallies[2][rows::draw_distinct(3, rows::numbers_below(14, random), evens)];
  }
  for (const auto& tally : tallies) {
    EXPECT_EQ(tally.size(), 35U);
    EXPECT_LT(chi_squared(tally, kDraws), 65.2);  // the 99.9th percentile for 35 outcomes
  }
}

TEST(Sample, HasNoBiasTowardsLowNumbersInAHugePopulation) {
  // A plain remainder would put half of the draws in the first third.
  constexpr std::uint64_t kThird = std::uint64_t{1} << 62;
  const Numbers sample = rows::draw_sample(3 * kThird, 3000, 1);
  EXPECT_NEAR(std::ranges::lower_bound(sample, kThird) - sample.begin(), 1000, 100);
}

TEST(Sample, OfALargeOpeningIsSpreadEvenlyOverItsVariants) {
  const Source source(Rule::parse("1,3,5,7,9,11"));
  FilterOptions options;
  options.opening = &find_opening("I13");
  Numbers members;
  Filter(source, options)
      .for_each(
          "", [](Batch&) {},
          [&](const Batch& batch) {
            members.insert(members.end(), batch.rows.begin(), batch.rows.end());
          });
  ASSERT_GT(members.size(), 100'000U);  // or the sample would be drawn from a list

  options.sample = 3500;
  std::map<std::size_t, int> tally;
  for (const auto& [place, variant] : selected(source, options)) {
    const auto member = std::ranges::lower_bound(members, place.second);
    ASSERT_EQ(*member, place.second);
    ++tally[(member - members.begin()) * 35 / members.size()];
  }
  EXPECT_EQ(tally.size(), 35U);
  EXPECT_LT(chi_squared(tally, 3500), 65.2);
}

}  // namespace
}  // namespace jouseki::select
