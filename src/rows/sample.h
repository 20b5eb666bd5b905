// Uniform samples without repeats, the same on every platform.
//
// Draw numbers below the population, and drop each one that was drawn before or is not wanted,
// until there are enough. That treats all wanted numbers alike, so every subset is as likely as any
// other. The generator is SplitMix64, and no floating point or std distribution is involved. People
// publish their seeds, so none of this can change.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace jouseki::rows {

// Returns `size` ascending numbers below `population`. Requires size <= population.
std::vector<std::uint64_t> draw_sample(std::uint64_t population, std::uint64_t size,
                                       std::uint64_t seed);

// Takes ascending numbers, and removes those that are not wanted.
using SampleFilter = std::function<void(std::vector<std::uint64_t>&)>;

// The same among the numbers that a filter keeps. Requires that it keeps at least `size`, and is
// quick if it keeps twice that.
std::vector<std::uint64_t> draw_sample(std::uint64_t population, std::uint64_t size,
                                       std::uint64_t seed, const SampleFilter& filter);

}  // namespace jouseki::rows
