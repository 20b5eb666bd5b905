// Counts the variants of tiles by their spans, gaps and threats.
//
// One plane has few values, so it is counted a vector at a time, once for each value. Several
// planes together have hundreds, so each of their variants adds one to a counter.
#pragma once

#include <numeric>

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
  template <class V>
  void add_plane(const Plane& plane, int stride, std::size_t parents) {
    using namespace lanes;
    V least = all<V>(kNoVariant);
    V beyond{};  // kNoVariant wraps around, and so counts as nothing.
    for (std::size_t i = 0; i < parents; ++i) {
      least = lower(least, plane.row<V>(i));
      beyond = higher(beyond, plane.row<V>(i) + all<V>(1));
    }
    // Each pass reads the plane once for several values. A lane cannot overflow, as there are fewer
    // than 256 parents.
    constexpr int kAtOnce = 4;
    const int end = join_all(beyond, [](auto a, auto b) { return higher(a, b); });
    for (int value = join_all(least, [](auto a, auto b) { return lower(a, b); }); value < end;
         value += kAtOnce) {
      std::array<V, kAtOnce> others{};
      for (std::size_t i = 0; i < parents; ++i) {
        for (int j = 0; j < kAtOnce; ++j) others[j] += nonzero(plane.row<V>(i) ^ all<V>(value + j));
      }
      for (int j = 0; j < kAtOnce && value + j < end; ++j) {
        add_lanes((value + j) * stride, all<V>(static_cast<int>(parents)) - others[j]);
      }
    }
  }

  // Counts a tile of which several planes are filled. It has no variant after `width` lanes.
  template <class V>
  void add_planes(std::size_t parents, int width) {
    using namespace lanes;
    using Bytes = std::array<std::uint8_t, sizeof(V)>;
    std::uint64_t* const counts = counts_.data();
    for (std::size_t i = 0; i < parents; ++i) {
      const V no_variant = spans.row<V>(i) & all<V>(128);  // or else `threats` shows it
      const auto high =
          std::bit_cast<Bytes>(lower(threats.row<V>(i) | no_variant, all<V>(kThreats * kThreats)));
      const auto low = std::bit_cast<Bytes>(spans.row<V>(i) * kSizes + gaps.row<V>(i));
      std::array<std::uint16_t, sizeof(V)> bins;
      for (std::size_t lane = 0; lane < sizeof(V); ++lane) {
        bins[lane] = (high[lane] * kSizes * kSizes + low[lane]) * kCopies;
      }
      for (int lane = 0; lane < width; lane += kCopies) {
        for (int j = 0; j < kCopies; ++j) ++counts[bins[lane + j] + j];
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
