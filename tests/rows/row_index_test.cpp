#include "rows/row_index.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <numeric>

#include "enumerate/prefixes.h"
#include "jouseki/error.h"
#include "jouseki/variants.h"
#include "support/naive.h"
#include "support/random.h"

namespace jouseki::rows {
namespace {

using namespace testing;

RC_GTEST_PROP(RowIndex, TurnsARowIntoItsVariantAndBack, ()) {
  const Ending ending = random_ending(1'000'000'000);
  const RowIndex index(ending);
  const std::uint64_t row = random_int(0, static_cast<int>(index.rows()) - 1);
  const Position variant = index.at({&row, 1})[0];
  RC_ASSERT(is_legal_line(ending, variant));
  RC_ASSERT(index.row_of(image(random_int(0, 7), variant)) == row);
  RC_ASSERT(index.coarsened(random_int(0, index.depth())).at({&row, 1})[0] == variant);
}

RC_GTEST_PROP(RowIndex, ReadsAnyRowsInTheOrderOfTheWalk, ()) {
  const Ending ending = random_ending(200'000);
  std::vector<Position> variants;
  for_each_variant(ending, [&](const Position& variant) { variants.push_back(variant); });
  const RowIndex full(ending);
  const RowIndex index = full.coarsened(random_int(0, full.depth()));
  const int first = random_int(0, static_cast<int>(variants.size()) - 1);
  const int last = random_int(first, static_cast<int>(variants.size()));

  std::vector<Point> points((last - first) * ending.moves());
  index.read(first, points);
  std::vector<Point> expected;
  for (int row = first; row < last; ++row) {
    expected.insert(expected.end(), variants[row].moves().begin(), variants[row].moves().end());
  }
  RC_ASSERT(points == expected);

  std::vector<std::uint64_t> rows(last - first);
  std::iota(rows.begin(), rows.end(), first);
  RC_ASSERT(index.at(rows) == std::vector(variants.begin() + first, variants.begin() + last));
}

TEST(RowIndex, HasNoRowForAPositionOutsideTheEnding) {
  EXPECT_FALSE(RowIndex(Ending({1, 3, 5})).row_of(Position::parse("h8 h9 a1")));
}

TEST(RowIndex, NoticesCountsThatTheWalkDoesNotFind) {
  const Ending ending({1, 3, 5});
  const RowIndex index(ending, enumerate::list_prefixes(ending, 2),
                       std::vector<std::uint64_t>{14, 12});
  std::vector<Point> points(26 * 3);
  EXPECT_THROW(index.read(0, points), Error);
}

}  // namespace
}  // namespace jouseki::rows
