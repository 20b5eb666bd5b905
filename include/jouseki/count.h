// How many variants a rule has, in closed form and at once.
#pragma once

#include <cstdint>

#include "jouseki/rule.h"

namespace jouseki {

// The four ways in which people count an opening.
struct Counts {
  std::uint64_t variants = 0;      // positions, up to symmetry
  std::uint64_t raw_variants = 0;  // positions
  std::uint64_t lines = 0;         // move sequences, up to symmetry
  std::uint64_t raw_lines = 0;     // move sequences

  friend bool operator==(const Counts&, const Counts&) = default;
};

Counts count(const Ending& ending);

// The variants of all the rule's endings.
std::uint64_t count_variants(const Rule& rule);

}  // namespace jouseki
