#include "board/key_map.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>

#include "board/key.h"
#include "support/random.h"

namespace jouseki {
namespace {

RC_GTEST_PROP(KeyMap, HoldsWhatAnOrderedMapDoes, ()) {
  KeyMap<int> ours;
  std::map<Key, int> plain;
  for (int step = testing::random_int(0, 400); step > 0; --step) {
    const auto cell = [] { return static_cast<Cell>(testing::random_int(0, 9)); };
    const Key key = pack({cell(), cell(), cell()}, testing::random_int(0, 3));
    if (step % 97 == 0) ours.reserve(testing::random_int(0, 500));
    RC_ASSERT((ours.find(key) != nullptr) == plain.contains(key));
    const auto [value, is_new] = ours.insert(key, step);
    RC_ASSERT(is_new == plain.emplace(key, step).second);
    RC_ASSERT(value == plain.at(key) && *ours.find(key) == value);
  }
  std::map<Key, int> visited;
  ours.for_each([&](Key key, int value) { visited[key] += value; });
  RC_ASSERT(visited == plain && ours.size() == plain.size());
}

}  // namespace
}  // namespace jouseki
