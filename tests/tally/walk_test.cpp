// The walk's tallies, against a count row by row from the definitions.
#include "tally/walk.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "enumerate/prefixes.h"
#include "jouseki/variants.h"
#include "rows/row_index.h"
#include "support/plain.h"
#include "support/random.h"

namespace jouseki::tally {
namespace {

using testing::random_int;

const Properties kAll = parse_properties("span,gap,symmetry,black_threat,white_threat");

Walked tally_plainly(const Ending& ending, std::span<const Key> prefixes) {
  const rows::RowIndex index(ending);
  Walked walked{enumerate::count_under(ending, prefixes), Tally(kAll)};
  for (std::size_t i = 0; i < prefixes.size(); ++i) {
    if (walked.counts[i] == 0) continue;
    const std::uint64_t first = index.rows_before(prefixes[i], 0);
    for_each_variant(ending, first, first + walked.counts[i], [&](const Position& variant) {
      Values values;
      for (const Property each : kAll) values[each] = testing::value_plainly(each, variant);
      walked.tally.add(ending.moves(), values, 1);
    });
  }
  return walked;
}

// All together, one alone, and some in any order.
std::vector<Properties> random_choices() {
  Properties some = kAll;
  for (int i = 1; i < std::ssize(some); ++i) std::swap(some[i], some[random_int(0, i)]);
  some.resize(random_int(2, 4));
  return {kAll, {some[0]}, some};
}

void check(const Ending& ending, std::span<const Key> prefixes) {
  const Walked expected = tally_plainly(ending, prefixes);
  for (const Properties& by : random_choices()) {
    for (const Isa isa : available_isas()) {
      const Walked walked = tally_under(ending, prefixes, by, kNeverStop, isa);
      RC_ASSERT(walked.counts == expected.counts);
      RC_ASSERT(walked.tally.cells() == expected.tally.summed_by(by).cells());
    }
  }
}

RC_GTEST_PROP(Walk, TalliesAWholeEnding, ()) {
  const Ending ending = testing::random_ending(4'000);
  check(ending, enumerate::list_prefixes(ending, random_int(0, ending.moves() - 1)));
}

// Wide squares fill whole vectors, and stones that are close or tied make threats and symmetries.
RC_GTEST_PROP(Walk, TalliesUnderAPrefixOfAnEndingOfAnySize, ()) {
  const Board board = testing::random_board();
  const int moves = random_int(3, kMaxMoves);
  const Board room(std::min(board.size(), 5 + 2 * random_int(0, 5)));
  const Position start = random_int(0, 1) == 0 ? testing::random_position(room, moves)
                                               : testing::random_tied_position(room, moves);
  const Ending ending(std::vector(moves, board.size()), board);
  const int depth = moves - (random_int(0, 7) == 0 || board.size() <= 7 ? 2 : 1);
  check(ending, std::array{prefix_of(start.key(), depth)});
}

TEST(Walk, StopsWhenItIsAsked) {
  StopFlag stop;
  stop.raise();
  EXPECT_THROW(tally_under(Ending({15, 15, 15, 15, 15}), std::array{kEmptyKey}, kAll, stop),
               Stopped);
}

}  // namespace
}  // namespace jouseki::tally
