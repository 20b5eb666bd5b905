// The variants that two rules share, in closed form.
//
// A position is in an ending when each colour's sorted stones fit that colour's sorted squares. So
// it is in two endings when they fit the smaller square at each place, and that is a third ending.
#pragma once

#include <cstdint>
#include <optional>

#include "jouseki/rule.h"

namespace jouseki::counting {

// The ending whose variants are those that both have. There is none if they differ in length or
// board, or if each needs the centre for a different colour.
std::optional<Ending> common_ending(const Ending& a, const Ending& b);

// The number of variants that both rules have.
std::uint64_t count_overlap(const Rule& a, const Rule& b);

// A variant of `a` that `b` lacks, in a legal order for `a`, unless `b` has them all.
// Requires rules for the same board.
std::optional<Position> variant_only_in(const Rule& a, const Rule& b);

}  // namespace jouseki::counting
