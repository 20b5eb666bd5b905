// The closed form under a prefix, against the walk.
#include "rows/prefix_table.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "count/under_prefix.h"
#include "enumerate/prefixes.h"
#include "jouseki/count.h"
#include "jouseki/variants.h"
#include "support/random.h"

namespace jouseki::rows {
namespace {

using namespace testing;
using counting::variants_under;

RC_GTEST_PROP(ClosedForm, CountsEveryPrefixAsTheWalkDoes, ()) {
  const Ending ending = random_ending(10'000'000'000);
  const int depth = random_int(0, enumerate::deepest_within(ending, 20'000));
  const std::vector<Key> prefixes = enumerate::list_prefixes(ending, depth);
  RC_ASSERT(count_each(ending, prefixes) == enumerate::count_under(ending, prefixes));
}

RC_GTEST_PROP(ClosedForm, CountsASymmetricOrCrowdedPrefixOfAnyEndingOnEveryInstructionSet, ()) {
  const Board board = random_board();
  const int moves = random_int(2, kMaxMoves);
  const Ending ending = random_int(0, 1) == 0 ? Ending(std::vector(moves, board.size()), board)
                                              : random_ending(board, moves, ~std::uint64_t{0});
  const rules::Limits limits(ending);
  for (int trial = 0; trial < 5; ++trial) {
    const int depth = std::max(1, moves - random_int(1, 4));
    const Key prefix = random_tied_position(board, depth).key();
    bool fits = true;
    for (int i = 0; i < depth; ++i) fits &= stone_in(prefix, i) < limits.cells[i];
    const std::uint64_t walked = fits ? enumerate::count_under(ending, {&prefix, 1})[0] : 0;
    for (const Isa isa : available_isas())
      RC_ASSERT(variants_under(limits, prefix, 0, isa) == walked);
  }
}

RC_GTEST_PROP(ClosedForm, CountsFromAnyNextCellOn, ()) {
  const Ending ending = random_ending(400'000);
  std::vector<Key> keys;
  for_each_variant(ending, [&](const Position& variant) { keys.push_back(variant.key()); });
  const int depth = random_int(0, ending.moves() - 1);
  const Key prefix = prefix_of(keys[random_below(keys.size())], depth);
  std::erase_if(keys, [&](Key key) { return prefix_of(key, depth) != prefix; });
  for (int from = 0; from <= kCells; ++from) {
    std::erase_if(keys, [&](Key key) { return stone_in(key, depth) < from; });
    RC_ASSERT(variants_under(rules::Limits(ending), prefix, from) == keys.size());
  }
}

RC_GTEST_PROP(ClosedForm, AgreesWithBurnsideOnEndingsOfAnySize, ()) {
  const Ending ending = random_ending(~std::uint64_t{0});
  const int depth = random_int(0, enumerate::deepest_within(ending, 1000));
  RC_ASSERT(count_prefixes(ending, depth).variants() == count(ending).variants);
}

TEST(ClosedForm, HasNoVariantUnderAPrefixThatIsNotCanonical) {
  const rules::Limits limits(Ending({15, 15, 15}));
  EXPECT_GT(variants_under(limits, pack({0, 1}, 2)), 0U);
  EXPECT_EQ(variants_under(limits, pack({0, 2}, 2)), 0U);
}

}  // namespace
}  // namespace jouseki::rows
