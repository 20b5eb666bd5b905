// The conditions beyond an opening, against their definitions.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "export/export.h"
#include "jouseki/variants.h"
#include "result/format.h"
#include "rows/row_index.h"
#include "rules/belonging.h"
#include "support/expect.h"
#include "support/naive.h"
#include "support/random.h"

namespace jouseki::select {
namespace {

using testing::random_int;
// The score of each variant, by its moves and its row.
using Found = std::map<std::pair<int, std::uint64_t>, std::int32_t>;

Found found_by(const Source& source, const FilterOptions& options) {
  Found found;
  const auto take = [&](const Batch& batch) {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      found[{batch.moves, batch.rows[i]}] =
          batch.scores.empty() ? result::kNoScore : batch.scores[i].value;
    }
  };
  Filter(source, options)
      .for_each(
          "", [](Batch&) {}, take);
  return found;
}

bool passes_through(const Ending& ending, const Position& variant, const Position& start) {
  if (start.size() > variant.size()) return false;
  bool passes = false;
  testing::for_each_order(variant, [&](const Position& line) {
    passes = passes || (testing::is_legal_line(ending, line) &&
                        line.first(start.size()).key() == start.key());
  });
  return passes;
}

int span_of(const Position& variant) {
  const Board board = variant.board();
  int span = 0;
  for (const Point a : variant.moves()) {
    for (const Point b : variant.moves()) {
      span =
          std::max({span, board.column(a) - board.column(b) + 1, board.row(a) - board.row(b) + 1});
    }
  }
  return span;
}

bool is_wanted(std::optional<scores::Score> score, const FilterOptions& options) {
  if (!score) return !options.score;
  if (options.unscored) return false;
  return !options.score ||
         (score->value >= options.score->least && score->value <= options.score->most);
}

Found sifted_by_conditions(const Rule& rule, const FilterOptions& options) {
  Found found;
  for (const Ending& ending : rule.endings()) {
    std::uint64_t rows = 0;
    for_each_variant(ending, [&](const Position& variant) {
      const std::uint64_t row = rows++;
      const auto score = options.scores ? options.scores->find(variant.key()) : std::nullopt;
      if (!is_wanted(score, options)) return;
      if (options.span && span_of(variant) > options.span) return;
      if (options.only && !std::ranges::binary_search(*options.only, variant.key())) return;
      if (options.opening && !rules::openings_of(ending, variant)[options.opening->index()]) return;
      if (options.after && !passes_through(ending, variant, *options.after)) return;
      found[{ending.moves(), row}] = score ? score->value : result::kNoScore;
    });
  }
  return found;
}

// The first moves of some variant, in any orientation.
Position random_start(const Ending& ending) {
  const rows::RowIndex index(ending);
  const Position variant = index.at(testing::random_below(index.rows()));
  return image(random_int(0, kSymmetries - 1), variant.first(random_int(1, ending.moves())));
}

bool sometimes() { return random_int(0, 2) == 0; }

FilterOptions random_options(const Rule& rule, scores::Table& scores) {
  std::mt19937 engine(random_int(0, 1'000'000));
  std::vector<Key> some;
  std::vector<scores::Entry> entries;
  for_each_variant(rule, [&](const Position& variant) {
    if (engine() % 2 == 0) some.push_back(variant.key());
    if (engine() % 2 == 0)
      entries.push_back({variant.key(), {static_cast<int>(engine() % 21) - 10}});
  });
  std::ranges::sort(some);
  scores = scores::Table(entries);

  FilterOptions options;
  if (random_int(0, 1) == 0) options.after = random_start(*rc::gen::elementOf(rule.endings()));
  if (sometimes()) options.span = random_int(1, rule.board().size());
  if (sometimes()) options.only = some;
  if (random_int(0, 7) == 0) options.opening = &openings()[random_int(0, kOpenings - 1)];
  if (random_int(0, 1) == 0) return options;
  options.scores = &scores;
  if (sometimes()) options.score = {random_int(-10, 0), random_int(0, 10)};
  options.unscored = !options.score && sometimes();
  return options;
}

RC_GTEST_PROP(Conditions, LeaveExactlyTheVariantsThatMeetThemAll, ()) {
  const Rule rule = testing::random_rule(3'000);
  scores::Table scores;
  FilterOptions options = random_options(rule, scores);
  const Found expected = sifted_by_conditions(rule, options);
  RC_ASSERT(found_by(Source(rule), options) == expected);
  RC_ASSERT(total_of(Filter(Source(rule), options).count_by_moves()) == expected.size());

  const testing::Scratch folder;
  io::OutputFile file(folder / "all.h5");
  exporting::export_variants(Source(rule), {}, file, exporting::Format::hdf5);
  RC_ASSERT(found_by(Source::open(folder / "all.h5"), options) == expected);

  options.sample = random_int(1, 100);
  const Found sample = found_by(Source(rule), options);
  RC_ASSERT(sample.size() == std::min<std::size_t>(*options.sample, expected.size()));
  RC_ASSERT(std::ranges::includes(expected, sample));
}

RC_GTEST_PROP(Conditions, SkipNoVariantInAnEndingOfAnySize, ()) {
  const Ending ending =
      testing::random_ending(testing::random_board(), random_int(1, kMaxMoves), ~0ULL);
  const rows::RowIndex index(ending);
  const std::uint64_t middle = testing::random_below(index.rows());
  const Position member = index.at(middle);
  const std::uint64_t first = middle - std::min<std::uint64_t>(middle, 150'000);
  const std::uint64_t last = std::min(index.rows(), middle + 5'000);
  FilterOptions options;
  options.rows = RowRange{first, last};
  const int kind = random_int(1, 3);
  if (kind != 1) options.after = member.first(random_int(1, ending.moves()));
  if (kind != 2) options.span = span_of(member);

  Batch all{.moves = ending.moves(), .points = std::vector<Point>((last - first) * ending.moves())};
  index.read(first, all.points);
  Found expected;
  for (const std::size_t i : Conditions(ending, options).members_of(all)) {
    expected[{ending.moves(), first + i}] = result::kNoScore;
  }
  RC_ASSERT(expected.contains({ending.moves(), middle}));
  RC_ASSERT(found_by(Source(Rule(ending)), options) == expected);
}

RC_GTEST_PROP(Conditions, TurnALineToStartWithThePositionAndKeepItLegal, ()) {
  const Ending ending =
      testing::random_ending(testing::random_board(), random_int(1, kMaxMoves), ~0ULL);
  const rows::RowIndex index(ending);
  const Position variant = index.at(testing::random_below(index.rows()));
  FilterOptions options;
  options.after =
      image(random_int(0, kSymmetries - 1), variant.first(random_int(1, variant.size())));
  Batch batch{.moves = ending.moves()};
  batch.add(variant);
  Conditions(ending, options).turn(batch);
  const Position line(ending.board(), batch.line(0));
  RC_ASSERT(line.first(options.after->size()) == *options.after);
  RC_ASSERT(testing::is_legal_line(ending, line) && line.key() == variant.key());
}

}  // namespace
}  // namespace jouseki::select
