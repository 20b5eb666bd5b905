// How many variants are filed under a prefix, in closed form. docs/proofs.md has the proof.
//
// Take the positions that start with the prefix and have no image that starts lower. Each variant
// is among them once for each of its different images that start with the prefix. So weigh each
// position by the share of those images that leave it unchanged, and add up. The sum splits into a
// few cases, in each of which it is a product of binomials.
#pragma once

#include <cstdint>

#include "base/isa.h"
#include "rules/squares.h"

namespace jouseki::counting {

// The variants whose keys start with `prefix` and go on with the cell `from` or a later one. It
// takes under a microsecond, and tens of them for a prefix that is short or symmetric.
// Requires sorted stones, fewer than the ending's moves, and from <= kCells. If they are not
// canonical, or do not fit their squares, there is no such variant.
std::uint64_t variants_under(const rules::Limits& limits, Key prefix, int from = 0,
                             Isa isa = best_isa());

}  // namespace jouseki::counting
