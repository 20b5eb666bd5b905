// The test of a row in itself, for any number of rows side by side in the lanes of a vector.
#pragma once

#include <array>
#include <bit>

#include "base/lanes.h"
#include "verify/row_check.h"

namespace jouseki::verify::faults {

using namespace lanes;

using Byte = std::uint8_t;
using OneLane = Of<1>;

enum Fault { kOutside = 1, kRepeated = 2, kMisordered = 4, kNotLeast = 8, kNotAscending = 16 };
inline constexpr std::array<std::string_view, 5> kFaultNames = {
    "has a stone outside its square", "has two stones on one point",
    "does not have its moves in the canonical order", "is not canonical",
    "does not come after the row before it"};

// A point as one of a class of 1, 4 or 8, whose members have consecutive ranks, clockwise.
template <class V>
struct Spot {
  Spot(int size, V point) {
    V row{};
    V column = point;
    for (int rows = 8; rows > 0; rows /= 2) {  // long division
      const V rest = lower(column, column - all<V>(rows * size));
      row += row + nonzero(column - rest);
      column = rest;
    }
    const V half = all<V>(size / 2);
    const V across = distance(column, half);
    const V along = distance(row, half);
    const V aside = lower(across, along);
    ring = higher(across, along);

    // Quadrants run clockwise from north, and each begins with an axis.
    const V right = less(half, column);
    const V left = less(column, half);
    const V above = less(half, row);
    const V below = less(row, half);
    const V odd = (right & ~above) | (left & ~below);
    const V second_half = left | (below & ~right);
    const V quadrant = second_half + second_half + odd;
    const V off_axis = nonzero(aside);
    const V of_eight = off_axis & nonzero(ring - aside);
    const V inner_side = ring + ring - 1;

    first = when(nonzero(ring), inner_side * inner_side) + when(off_axis, aside * 8 - 4);
    wrap = when(nonzero(ring), 3) + when(of_eight, 4);
    quarter = of_eight + 1;
    member = quadrant + when(of_eight, quadrant + (odd ^ less(along, across)));
    mirrored = -member - off_axis;
  }

  V rank(bool mirror = false, int quarter_turns = 0) const {
    V turned = mirror ? mirrored : member;
    for (int turn = 0; turn < quarter_turns; ++turn) turned += quarter;
    return first + (turned & wrap);
  }

  V ring;
  V first;     // the rank of the class's first member
  V wrap;      // the size of the class, less one
  V quarter;   // how many members a quarter turn passes
  V member;    // which one this is
  V mirrored;  // which one its reflection in the vertical axis is
};

// All that the test needs to know of one stone.
template <class V>
struct Stone {
  Stone() = default;

  Stone(int size, V at) : point(at) {
    const Spot<V> spot(size, at);
    ring = spot.ring;
#pragma GCC unroll 8
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      ranks[symmetry] = spot.rank(symmetry >= 4, symmetry % 4);
    }
  }

  V point;
  V ring;
  std::array<V, 8> ranks;  // its own, and then its images'
};

template <class V, std::size_t Moves>
std::array<V, Moves> ranks_of(const std::array<Stone<V>, Moves>& stones) {
  std::array<V, Moves> row;
  for (std::size_t i = 0; i < Moves; ++i) row[i] = stones[i].ranks[0];
  return row;
}

// Ranks are below 255, so adding the verdict of the later places breaks a tie.
template <class V, std::size_t Moves>
V comes_before(const std::array<V, Moves>& a, const std::array<V, Moves>& b) {
  V before{};
  for (int i = Moves - 1; i >= 0; --i) before = less(a[i], b[i] + before);
  return before;
}

// Takes the stones by place in the key.
template <class V, std::size_t Moves>
V faults_in(const RowCheck::Shape& shape, const std::array<Stone<V>, Moves>& stones) {
  const std::array<V, Moves> row = ranks_of(stones);
  V outside{};
  V misordered{};
  V distinct = all<V>(1);
#pragma GCC unroll 8
  for (std::size_t i = 0; i < Moves; ++i) {
    outside |= less(all<V>(shape.last_ring[i]), stones[i].ring);
    for (std::size_t j = 0; j < i; ++j) distinct = lower(distinct, row[j] - row[i]);
    if (i >= 2) misordered |= less(row[i], row[i - 2]);
  }
  V beaten{};
#pragma GCC unroll 8
  for (int symmetry = 1; symmetry < 8; ++symmetry) {
    std::array<V, Moves> image;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Moves; ++i) {
      image[i] = stones[i].ranks[symmetry];
      for (std::size_t j = i; j >= 2; j -= 2) {
        const V low = lower(image[j - 2], image[j]);
        image[j] = higher(image[j - 2], image[j]);
        image[j - 2] = low;
      }
    }
    beaten |= comes_before(image, row);
  }
  return when(outside, kOutside) | when(distinct ^ 1, kRepeated) | when(misordered, kMisordered) |
         when(beaten, kNotLeast);
}

inline RowFault describe(std::size_t row, Byte faults) {
  return {row, kFaultNames[std::countr_zero(faults)]};
}

// Calls action with the number of moves as a constant.
template <int Moves = 1, class Action>
auto with_moves(int moves, const Action& action) {
  if constexpr (Moves < kMaxMoves) {
    if (moves > Moves) return with_moves<Moves + 1>(moves, action);
  }
  return action(std::integral_constant<int, Moves>());
}

}  // namespace jouseki::verify::faults
