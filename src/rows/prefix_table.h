// The prefixes of one depth, with the variants that are filed under each.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/stop.h"
#include "jouseki/rule.h"

namespace jouseki::rows {

// They ascend, and none is empty.
struct PrefixTable {
  int depth = 0;
  std::vector<Key> prefixes{};
  std::vector<std::uint64_t> counts{};

  // Adds variants under a prefix that comes no earlier than the last, and may be longer.
  void add(Key prefix, std::uint64_t variants);
  std::uint64_t variants() const;
};

// The variants under each prefix, in closed form and on all threads.
std::vector<std::uint64_t> count_each(const Ending& ending, std::span<const Key> prefixes,
                                      const StopFlag& stop = kNeverStop);

// The same for all the prefixes of a depth, which must be less than the ending's moves. Throws
// Error unless they add up to the ending's variants.
PrefixTable count_prefixes(const Ending& ending, int depth, const StopFlag& stop = kNeverStop);

// No fewer than the ending's canonical prefixes of that depth.
std::uint64_t prefixes_at(const Ending& ending, int depth);

// The cause of an error.
struct BadPrefixDepth {};

// Throws InputError unless the rule has prefixes of that depth, and not too many. An ending that
// is too short for it takes the greatest depth that it has.
void check_prefix_depth(const Rule& rule, int depth);

}  // namespace jouseki::rows
