// Counts the variants of tiles by their spans, gaps and threats.
//
// One plane has few values, so it is counted a vector at a time, once for each value. Several
// planes together have hundreds, so each of their variants adds one to a counter.
#pragma once

#include <numeric>
#include <utility>

#include "tally/kernels/threats.h"

namespace jouseki::tally {

class Histogram {
 public:
  static constexpr int kSizes = Board::kMaxSize + 1;  // Spans and gaps are less than this.
  static constexpr int kBins = kThreats * kThreats * kSizes * kSizes;

  // Planes that are not wanted stay 0.
  Plane spans;
  Plane gaps;
  Plane threats;

  static constexpr int bin_of(int span, int gap, int threats) {
    return (threats * kSizes + span) * kSizes + gap;
  }

  std::uint64_t count(int bin) const {
    const auto* copies = &counts_[std::size_t{kCopies} * bin];
    return std::accumulate(copies, copies + kCopies, std::uint64_t{0});
  }
  // A bin may go below zero for a while.
  void add(int bin, std::int64_t variants) { counts_[std::size_t{kCopies} * bin] += variants; }

  // Counts a tile of which only that plane is filled. `stride` is the bin of its value 1.
  //
  // Let S(v) be the sum of min(value, v) in one lane. Then S(v + 1) - S(v) of its values are over
  // v. The sums wrap around, but the differences are right, as there are fewer than 256 parents.
  template <class V>
  void add_plane(const Plane& plane, int stride, std::size_t parents) {
    using namespace lanes;
    constexpr int kAtOnce = 4;  // sums in one pass over the plane
    const int end = plane.end<V>();
    int value = plane.least<V>();
    V sum = all<V>(static_cast<int>(parents * value % 256));
    V at_least = all<V>(static_cast<int>(parents));
    while (value < end) {
      std::array<V, kAtOnce> sums{};
      for (std::size_t i = 0; i < parents; ++i) {
        for (int j = 0; j < kAtOnce; ++j) sums[j] += lower(plane.row<V>(i), all<V>(value + 1 + j));
      }
      for (int j = 0; j < kAtOnce && value < end; ++j, ++value) {
        const V over = sums[j] - std::exchange(sum, sums[j]);
        add_lanes(value * stride, std::exchange(at_least, over) - over);
      }
    }
  }

  // Counts a tile of which several planes are filled. It has no variant after `width` lanes.
  //
  // A bin takes two bytes, so the even lanes and the odd ones each fill a vector with their bins.
  // That moves no byte between lanes, which GCC would do slowly through memory on AVX2.
  template <class V>
  void add_planes(std::size_t parents, int width) {
    using namespace lanes;
    using Pairs = typename Vector<std::uint16_t, sizeof(V)>::Type;
    using Words = WordsOf<sizeof(V)>;
    static_assert(kSizes * kSizes == 256 && kCopies == sizeof(std::uint64_t));
    std::uint64_t* const counts = counts_.data();
    for (std::size_t i = 0; i < parents; ++i) {
      const V no_variant = spans.row<V>(i) & all<V>(128);  // or else `threats` shows it
      const auto high = Pairs(lower(threats.row<V>(i) | no_variant, all<V>(kThreats * kThreats)));
      const auto low = Pairs(spans.row<V>(i) * kSizes + gaps.row<V>(i));
      const auto even = Words((high << 8 | low << 8 >> 8) * kCopies);
      const auto odd = Words((high >> 8 << 8 | low >> 8) * kCopies);
      for (int word = 0; word * kCopies < width; ++word) {
        const std::uint64_t evens = even[word];
        const std::uint64_t odds = odd[word];
        for (int j = 0; j < kCopies / 2; ++j) {
          ++(counts + j)[evens >> 16 * j & 0xffff];
          ++(counts + kCopies / 2 + j)[odds >> 16 * j & 0xffff];
        }
      }
    }
  }

 private:
  // Each bin has a counter for every eighth lane. Neighbouring lanes often share a bin, and this
  // way they need not wait for each other.
  static constexpr int kCopies = 8;

  // Adds up each eight lanes, into one of the bin's counters.
  template <class V>
  void add_lanes(int bin, V variants) {
    using Words = lanes::WordsOf<sizeof(V)>;
    Words sums = Words(variants);
    sums = (sums & 0x00ff00ff00ff00ff) + (sums >> 8 & 0x00ff00ff00ff00ff);
    sums += sums >> 16;
    sums += sums >> 32;
    auto* const counters = reinterpret_cast<std::uint8_t*>(&counts_[std::size_t{kCopies} * bin]);
    lanes::store(lanes::load<Words>(counters) + (sums & 0xffff), counters);
  }

  // The bins after kBins take the lanes that have no variant.
  alignas(64) std::array<std::uint64_t, std::size_t{kCopies} * (kBins + kSizes * kSizes)> counts_{};
};

}  // namespace jouseki::tally
