#include "count/completions.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "jouseki/count.h"
#include "support/naive_pattern.h"
#include "support/random.h"

namespace jouseki::counting {
namespace {

RC_GTEST_PROP(Completions, NumberEachPositionOfTheEndingOnce, ()) {
  const Ending ending = testing::random_small_ending(100);
  const Points board = Points::below(ending.board().points());
  const Completions completions(ending, {});
  const std::uint64_t positions = completions.count(board);
  std::set<Key> different;
  for (std::uint64_t index = 0; index < positions; ++index) {
    const Position position = completions.at(board, index);
    if (ending.contains(position)) different.insert(pack(stones_of(position), position.size()));
  }
  RC_ASSERT(positions == count(ending).raw_variants && different.size() == positions);
}

}  // namespace
}  // namespace jouseki::counting
