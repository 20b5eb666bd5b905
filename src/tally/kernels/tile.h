// What the kernels of a tally share.
//
// The variants of a block have the same stones but for two, a parent and a last stone. Those same
// stones are its *stem*. Each kernel first works out what it needs to know of a stem, for every
// cell at once. A variant's value then follows from what is known of its two cells, in a few minima
// and maxima with no branch. So a vector of bytes takes 16 to 64 last stones at a time.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/lanes.h"
#include "board/properties.h"

namespace jouseki::tally {

// The cells of a stem. Black's are at the even places.
using Stem = std::span<const Cell>;
inline constexpr int kMaxStem = kMaxMoves - 2;

// A byte for each cell. A vector that starts at any cell stays within it.
struct alignas(64) CellBytes : std::array<std::uint8_t, 320> {
  template <class V>
  V from(int cell) const {
    return lanes::load<V>(data() + cell);
  }
  // One cell's byte in every lane.
  template <class V>
  V of(Cell cell) const {
    return lanes::all<V>((*this)[cell]);
  }
  template <class V>
  void set(int cell, V bytes) {
    lanes::store(bytes, data() + cell);
  }
};

// A byte for each pair of cells.
using PairBytes = std::array<CellBytes, kCells>;

// The distance between the two. The first call fills the table.
const PairBytes& distances();

// A tile pairs each of some parents with the last stones on one vector's worth of cells.
template <class V>
struct Tile {
  std::span<const Cell> parents;
  int first_last;  // the cell of the first lane
  V holes;         // kNoVariant in the lanes whose cell is no last stone, and 0 in the others
};

inline constexpr int kNoVariant = 255;

// A value for each variant of a tile, with one vector for each parent.
class alignas(64) Plane {
 public:
  template <class V>
  V row(std::size_t parent) const {
    return lanes::load<V>(&bytes_[parent * sizeof(V)]);
  }

  // The variants' values are from least() to below end().
  template <class V>
  int least() const {
    return lanes::join_all(lanes::load<V>(least_.data()),
                           [](auto a, auto b) { return lanes::lower(a, b); });
  }
  template <class V>
  int end() const {
    return lanes::join_all(lanes::load<V>(end_.data()),
                           [](auto a, auto b) { return lanes::higher(a, b); });
  }

  // Gives each parent the row value(parent's cell), with kNoVariant in the holes and on the parent.
  template <class V, class Value>
  void fill(const Tile<V>& tile, Value value) {
    using namespace lanes;
    std::uint8_t* out = bytes_.data();
    const std::uint8_t* const own_lane = &kOneLane[kCells + tile.first_last];
    const V holes = tile.holes;
    const V one = all<V>(1);
    V least = all<V>(kNoVariant);
    V end{};
    for (const Cell parent : tile.parents) {
      const V values = value(parent) | holes | load<V>(own_lane - parent);
      least = lower(least, values);
      end = higher(end, values + one);  // kNoVariant wraps around to 0.
      store(values, out);
      out += sizeof(V);
    }
    store(least, least_.data());
    store(end, end_.data());
  }

 private:
  static constexpr auto kOneLane = [] {
    std::array<std::uint8_t, 2 * kCells + 64> bytes{};
    bytes[kCells] = kNoVariant;
    return bytes;
  }();

  std::array<std::uint8_t, std::size_t{kCells} * 64> bytes_{};
  std::array<std::uint8_t, 64> least_{};  // in each lane
  std::array<std::uint8_t, 64> end_{};
};

}  // namespace jouseki::tally
