#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <numeric>

#include "enumerate/prefixes.h"
#include "jouseki/count.h"
#include "jouseki/variants.h"
#include "rules/squares.h"
#include "support/naive.h"
#include "support/plain.h"
#include "support/random.h"

namespace jouseki::enumerate {
namespace {

using namespace testing;

std::vector<Position> all_variants(const Ending& ending) {
  std::vector<Position> variants;
  for_each_variant(ending, [&](const Position& position) { variants.push_back(position); });
  return variants;
}

void expect_naive_set(const Ending& ending) {
  std::set<Shape> shapes;
  const std::vector<Position> variants = all_variants(ending);
  for (const Position& variant : variants) shapes.insert(shape_of(variant));
  RC_ASSERT(shapes.size() == variants.size());
  RC_ASSERT(shapes == naive_enumerate(ending).variants);
}

RC_GTEST_PROP(Walk, FindsTheSameSetAsTheNaiveEnumerator, ()) {
  expect_naive_set(random_ending(65'000));
}

TEST(Walk, FindsTheSameSetAsTheNaiveEnumeratorForLongOpenings) {
  expect_naive_set(Ending({3, 3, 3, 3, 3, 3, 3}));
  expect_naive_set(Ending({3, 3, 3, 1, 3, 3, 5, 3}, Board(5)));
}

RC_GTEST_PROP(Walk, GivesLegalCanonicalRowsInAscendingOrder, ()) {
  const Ending ending = random_ending(400'000);
  std::optional<Key> previous;
  bool sound = true;
  for_each_variant(ending, [&](const Position& row) {
    sound = sound && is_legal_line(ending, row) && previous < row.key() &&
            ending.in_move_order(row.canonical()) == row;
    previous = row.key();
  });
  RC_ASSERT(sound);
}

RC_GTEST_PROP(Walk, CountsWhatTheClosedFormCountsAtAnyDepthOnEveryInstructionSet, ()) {
  const Ending ending = random_ending(2'000'000'000);
  const auto prefixes = list_prefixes(ending, random_int(0, deepest_within(ending, 20'000)));
  const auto counts = count_under(ending, prefixes, kNeverStop, Isa::portable);
  RC_ASSERT(std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}) ==
            count(ending).variants);
  for (const Isa isa : available_isas()) {
    RC_ASSERT(count_under(ending, prefixes, kNeverStop, isa) == counts);
  }
}

RC_GTEST_PROP(Walk, CountsEachPrefixAsThePlainWalkDoesOnEveryInstructionSet, ()) {
  // One prefix of an ending of any size, so that even eight free moves are tried.
  const Ending ending = random_ending(~std::uint64_t{0});
  const int depth = std::max(0, ending.moves() - random_int(1, 2));
  const std::vector<int> sides = rules::sorted_squares(ending);
  const int crowding = random_int(0, 2);  // Stones near each other tie most often.
  std::vector<Key> prefixes;
  for (int trial = 0; trial < 8; ++trial) {
    Position position(ending.board());
    for (int place = 0; place < depth; ++place) {
      const int cells =
          std::min(sides[place] * sides[place], crowding == 0 ? kCells : 25 * crowding);
      const Point point = point_of(ending.board(), random_int(0, cells - 1));
      if (position.size() == place && !position.occupied(point)) position.play(point);
    }
    if (position.size() == depth) prefixes.push_back(position.key());
  }
  const auto expected = count_under_plainly(ending, prefixes);
  for (const Isa isa : available_isas()) {
    RC_ASSERT(count_under(ending, prefixes, kNeverStop, isa) == expected);
  }
}

TEST(Walk, StopsWhenAskedTo) {
  StopFlag stop;
  stop.raise();
  const Ending ending({15, 15, 15, 15, 15, 15, 15, 15});
  EXPECT_THROW(count_under(ending, list_prefixes(ending, 2), stop), Stopped);
}

}  // namespace
}  // namespace jouseki::enumerate
