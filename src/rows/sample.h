// Uniform samples without repeats, the same on every platform.
//
// Draw numbers, and drop each one that was drawn before or is not wanted, until there are enough.
// That treats all wanted numbers alike, so every subset is as likely as any other. The generator is
// SplitMix64, and no floating point or std distribution is involved. People publish their seeds, so
// none of this can change.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "base/random.h"

namespace jouseki::rows {

// Returns `size` ascending numbers below `population`. Requires size <= population.
std::vector<std::uint64_t> draw_sample(std::uint64_t population, std::uint64_t size,
                                       std::uint64_t seed);

// Makes so many draws, each of which gives every wanted number the same chance. A draw may also
// give another number, or none.
using Draw = std::function<std::vector<std::uint64_t>(std::uint64_t draws)>;
// Takes ascending numbers, and removes those that are not wanted.
using SampleFilter = std::function<void(std::vector<std::uint64_t>&)>;

// The generator must outlive what this returns.
Draw numbers_below(std::uint64_t population, SplitMix64& random);

struct DrawLimits {
  // The most draws between two calls of the filter. It does not change the sample.
  std::uint64_t at_once = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t in_all = std::numeric_limits<std::uint64_t>::max();
};

// Returns `size` ascending numbers that the filter keeps, or fewer if the draws run out. The filter
// is given no number that it has kept before.
std::vector<std::uint64_t> draw_distinct(std::uint64_t size, const Draw& draw,
                                         const SampleFilter& filter, DrawLimits limits = {});

}  // namespace jouseki::rows
