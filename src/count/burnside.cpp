// Counts by Burnside's lemma: the number of classes is the average, over the eight symmetries, of
// the number of things that the symmetry leaves unchanged.
//
// A symmetry leaves a position unchanged when each of its cycles of points is all black, all white
// or all empty, and it leaves a line unchanged when it fixes every move. Cycles stay within a ring
// around the centre, and so do the limits that squares set, so we count ring by ring.
//
// This file shares nothing with the walk, not even the table of symmetries: each checks the other.
#include <algorithm>
#include <array>

#include "jouseki/count.h"

namespace jouseki {
namespace {

// How a symmetry moves the 8r points of ring r.
struct SymmetryKind {
  int how_many;  // of the eight are of this kind
  int fixed;     // points that stay, in each ring
  int cycle;     // the length of the cycles that the other points form
};

constexpr std::array<SymmetryKind, 4> kKinds = {{
    {1, 0, 1},  // the identity
    {1, 0, 2},  // the half turn
    {2, 0, 4},  // the quarter turns
    {4, 2, 2},  // the reflections
}};

int fixed_points(const SymmetryKind& kind, int side) {
  return kind.cycle == 1 ? side * side : 1 + kind.fixed * (side / 2);
}

// ways[b][w] counts the colourings so far that have b black and w white stones.
constexpr int kMaxStones = kMaxMoves / 2;
using Ways = std::array<std::array<std::uint64_t, kMaxStones + 1>, kMaxStones + 1>;

void add_cycles(Ways& ways, int cycles, int length) {
  for (int cycle = 0; cycle < cycles; ++cycle) {
    for (int b = kMaxStones; b >= 0; --b) {
      for (int w = kMaxStones; w >= 0; --w) {
        if (b >= length) ways[b][w] += ways[b - length][w];
        if (w >= length) ways[b][w] += ways[b][w - length];
      }
    }
  }
}

std::uint64_t unchanged_positions(const Ending& ending, const SymmetryKind& kind) {
  Ways ways{};
  ways[0][0] = 1;
  add_cycles(ways, 1, 1);    // the centre
  std::array<int, 2> due{};  // each colour's moves that must lie within the rings so far
  for (int ring = 0; ring <= ending.board().size() / 2; ++ring) {
    if (ring > 0) {
      add_cycles(ways, kind.fixed, 1);
      add_cycles(ways, (8 * ring - kind.fixed) / kind.cycle, kind.cycle);
    }
    for (int move = 0; move < ending.moves(); ++move) {
      if (ending.squares()[move] == 2 * ring + 1) ++due[move % 2];
    }
    for (int b = 0; b <= kMaxStones; ++b) {
      for (int w = 0; w <= kMaxStones; ++w) {
        if (b < due[0] || w < due[1]) ways[b][w] = 0;
      }
    }
  }
  return ways[due[0]][due[1]];
}

// Fill the smallest square first: each stone so far then takes one point from the next square.
std::uint64_t unchanged_lines(const Ending& ending, const SymmetryKind& kind) {
  std::vector<int> sides = ending.squares();
  std::ranges::sort(sides);
  std::uint64_t lines = 1;
  for (int i = 0; i < ending.moves(); ++i) lines *= std::max(0, fixed_points(kind, sides[i]) - i);
  return lines;
}

}  // namespace

// The largest sum, for the lines of eight free moves, is 5.8e18 and fits in 64 bits.
Counts count(const Ending& ending) {
  std::uint64_t positions = 0;
  std::uint64_t lines = 0;
  for (const SymmetryKind& kind : kKinds) {
    positions += kind.how_many * unchanged_positions(ending, kind);
    lines += kind.how_many * unchanged_lines(ending, kind);
  }
  return {.variants = positions / 8,
          .raw_variants = unchanged_positions(ending, kKinds[0]),
          .lines = lines / 8,
          .raw_lines = unchanged_lines(ending, kKinds[0])};
}

std::uint64_t count_variants(const Rule& rule) {
  std::uint64_t variants = 0;
  for (const Ending& ending : rule.endings()) variants += count(ending).variants;
  return variants;
}

}  // namespace jouseki
