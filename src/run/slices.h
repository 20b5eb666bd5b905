// Divides things that are numbered through all of a rule's endings, such as prefixes, bands or
// rows. `sizes` has the number of them in each ending.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace jouseki::run {

// The things [first, last) of one ending, which is given by its index in the rule.
struct Slice {
  std::size_t ending;
  std::uint64_t first;
  std::uint64_t last;

  std::uint64_t size() const { return last - first; }
};

// Where share `i` of `shares` starts, when `total` things are divided evenly.
constexpr std::uint64_t share_start(std::uint64_t total, std::uint64_t i, std::uint64_t shares) {
  return total / shares * i + total % shares * i / shares;
}

// The shares in which some thing is not done.
std::vector<std::uint64_t> unfinished_shares(const std::vector<bool>& done, std::uint64_t shares);

// The things [first, last) of the whole rule.
std::vector<Slice> slices_of(std::span<const std::uint64_t> sizes, std::uint64_t first,
                             std::uint64_t last);
// A task's even share of all the things.
std::vector<Slice> share_of(std::span<const std::uint64_t> sizes, std::uint64_t task,
                            std::uint64_t tasks);
// The one thing that lies so far through all of them, from 0 to below 1.
Slice one_at(std::span<const std::uint64_t> sizes, double where);

}  // namespace jouseki::run
