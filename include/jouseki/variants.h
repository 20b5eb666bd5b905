// Visiting a rule's variants.
#pragma once

#include <cstdint>
#include <functional>

#include "jouseki/rule.h"

namespace jouseki {

// Calls visit once for each variant, in row order, on the calling thread. Each is the canonical
// position with its moves in a legal order. To stop early, throw.
void for_each_variant(const Ending& ending, const std::function<void(const Position&)>& visit);

// The same for the rows `first` to `last` - 1, which Rows describes. Any number of threads may each
// visit a range at once. Throws InputError unless first <= last <= the ending's variants.
void for_each_variant(const Ending& ending, std::uint64_t first, std::uint64_t last,
                      const std::function<void(const Position&)>& visit);

// The same for each of the rule's endings, from the shortest to the longest.
void for_each_variant(const Rule& rule, const std::function<void(const Position&)>& visit);

}  // namespace jouseki
