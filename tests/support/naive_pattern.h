// Patterns, symmetries and shapes, straight from their definitions.
#pragma once

#include <cstdint>
#include <vector>

#include "count/pattern.h"

namespace jouseki::testing {

// One position for each of the ending's variants.
std::vector<Position> naive_variants(const Ending& ending);

bool naive_matches(const Ending& ending, const counting::Pattern& pattern, const Position& variant);
int naive_symmetries(const Position& position);
std::uint64_t naive_shapes(const std::vector<Position>& variants);

// These two are for a RapidCheck property. The first has up to eight moves, and at most about so
// many variants. The second is often one that `variant` matches, and often one that it just misses.
Ending random_small_ending(std::uint64_t most_variants);
counting::Pattern random_pattern(const Position& variant);

}  // namespace jouseki::testing
