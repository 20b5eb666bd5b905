// Random numbers that are the same on every platform, which the standard's distributions are not.
// A seed is a promise of a sample, so they cannot change.
#pragma once

#include <cstdint>

namespace jouseki::inline base {

class SplitMix64 {
 public:
  explicit SplitMix64(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }

  std::uint64_t below(std::uint64_t limit) {
    // Without the lowest 2^64 mod limit values, each remainder is equally common.
    const std::uint64_t excess = -limit % limit;
    std::uint64_t value = next();
    while (value < excess) value = next();
    return value % limit;
  }

 private:
  std::uint64_t state_;
};

}  // namespace jouseki::inline base
