// The step that the closed forms repeat: filling some cycles of points with stones.
//
// A cycle is a set of points that some symmetries move into each other. A position that those
// symmetries leave unchanged has each cycle all black, all white or all empty.
#pragma once

#include <array>
#include <cstdint>

#include "board/key.h"

namespace jouseki::counting {

template <class T>
using ByColour = std::array<T, 2>;

constexpr ByColour<int> stones_after(int moves) { return {(moves + 1) / 2, moves / 2}; }

inline constexpr auto kBinomials = [] {
  std::array<std::array<std::uint64_t, kMaxOfAColour + 1>, kCells + 1> choose{{{1}}};
  for (int n = 1; n <= kCells; ++n) {
    choose[n][0] = 1;
    for (int k = 1; k <= kMaxOfAColour; ++k) choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
  }
  return choose;
}();

// ways[b][w] counts the placings so far of b black and w white stones.
using WaysToFill = std::array<std::array<std::uint64_t, kMaxOfAColour + 1>, kMaxOfAColour + 1>;

inline constexpr WaysToFill kNothingFilled{{{1}}};

// The ways to make some of `cycles` cycles black, and some of the others white.
constexpr std::uint64_t colourings(int cycles, int black, int white) {
  return black > cycles ? 0 : kBinomials[cycles][black] * kBinomials[cycles - black][white];
}

// Goes on to fill any of some more cycles of one length, with up to `most` stones in all.
constexpr WaysToFill with_cycles(const WaysToFill& ways, int cycles, int length,
                                 ByColour<int> most) {
  if (cycles == 0) return ways;
  WaysToFill next{};
  for (int b = 0; b <= most[0]; ++b) {
    for (int w = 0; w <= most[1]; ++w) {
      if (ways[b][w] == 0) continue;
      for (int i = 0; b + i * length <= most[0]; ++i) {
        for (int j = 0; w + j * length <= most[1]; ++j) {
          next[b + i * length][w + j * length] += ways[b][w] * colourings(cycles, i, j);
        }
      }
    }
  }
  return next;
}

}  // namespace jouseki::counting
