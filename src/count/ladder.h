// Tsai's suggestion to enlarge the squares step by step, in the gentlest steps.
#pragma once

#include <cstdint>
#include <vector>

#include "jouseki/rule.h"

namespace jouseki::counting {

struct Rung {
  Rule rule;
  std::uint64_t variants;
  // Those that an expert of the rung before knows. On the first rung, all.
  std::uint64_t known;
};

// Starts with `from`. Each step widens by two the square that adds the fewest variants, the
// earliest on a tie. The rungs keep the offers and protocol of `from`, but the last is `to`.
//
// Throws InputError unless the rules have the same length and no early offer, and `to` is at least
// as wide at every move.
std::vector<Rung> ladder(const Rule& from, const Rule& to);

}  // namespace jouseki::counting
