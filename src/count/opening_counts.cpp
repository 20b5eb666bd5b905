#include "count/opening_counts.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <vector>

#include "board/key.h"

namespace jouseki::counting {
namespace {

constexpr int kInnerSide = 5;
constexpr int kInnerCells = kInnerSide * kInnerSide;

// Bit c stands for the inner cell c.
using Inner = std::uint32_t;

// One colour's inner stones, and their images.
struct Arrangement {
  std::array<Inner, kSymmetries> images{};

  Inner cells() const { return images[0]; }
};

// All with up to `most` stones, that have one among the cells `needed`.
std::vector<Arrangement> arrangements(int most, Inner needed) {
  std::vector<Arrangement> all(1);
  for (Cell cell = 0; cell < kInnerCells; ++cell) {
    for (std::size_t i = 0, before = all.size(); i < before; ++i) {
      if (std::popcount(all[i].cells()) == most) continue;
      Arrangement more = all[i];
      for (Symmetry g = 0; g < kSymmetries; ++g) more.images[g] |= Inner{1} << image(g, cell);
      all.push_back(more);
    }
  }
  std::erase_if(all, [&](const Arrangement& a) { return (a.cells() & needed) == 0; });
  return all;
}

// The squares that a colour's outer stones must fit, from the outermost stone inward.
std::vector<int> outer_squares(const Ending& ending, const Ending& within, int colour) {
  const auto widest_first = [&](const Ending& of, int first_move) {
    std::vector<int> sides;
    for (int move = first_move; move < of.moves(); ++move) {
      if (move % 2 == colour) sides.push_back(of.squares()[move]);
    }
    std::ranges::sort(sides, std::greater());
    return sides;
  };
  std::vector<int> sides = widest_first(ending, 3);
  const std::vector<int> others = widest_first(within, 0);
  for (std::size_t i = 0; i < sides.size(); ++i) sides[i] = std::min(sides[i], others[i]);
  return sides;
}

// ways[b][w] counts the placings of b black and w white outer stones.
using WaysOutside = std::array<std::array<std::uint64_t, kMaxOfAColour>, kMaxOfAColour>;

// The placings that a symmetry leaves unchanged. They are built from the edge inward, so a
// colour's n-th stone must fit its n-th square.
WaysOutside unchanged_outside(Symmetry g, Board board,
                              const std::array<std::vector<int>, 2>& squares) {
  WaysOutside ways{};
  ways[0][0] = 1;
  for (int cell = board.points() - 1; cell >= kInnerCells; --cell) {
    int length = 1;
    int other = image(g, static_cast<Cell>(cell));
    for (; other < cell; other = image(g, static_cast<Cell>(other))) ++length;
    if (other != cell) continue;  // A cycle is taken at its highest cell.

    const auto fits = [&](int colour, int stones) {
      const std::vector<int>& sides = squares[colour];
      return stones >= length && stones <= std::ssize(sides) &&
             cell < sides[stones - 1] * sides[stones - 1];
    };
    for (int b = kMaxOfAColour - 1; b >= 0; --b) {
      for (int w = kMaxOfAColour - 1; w >= 0; --w) {
        if (fits(0, b)) ways[b][w] += ways[b - length][w];
        if (fits(1, w)) ways[b][w] += ways[b][w - length];
      }
    }
  }
  return ways;
}

// A position with these inner stones, and the others just outside, where they fit if anywhere.
Position with_outer_stones(const Ending& ending, std::array<Inner, 2> inner) {
  Position position(ending.board());
  Cell outer = kInnerCells;
  for (int move = 0; move < ending.moves(); ++move) {
    Inner& left = inner[move % 2];
    const auto cell = static_cast<Cell>(left == 0 ? outer++ : std::countr_zero(left));
    position.play(point_of(ending.board(), cell));
    left &= left - 1;
  }
  return position;
}

// The variants that have exactly these inner stones, or 0 if an image of them comes first.
std::uint64_t completions(const Arrangement& black, const Arrangement& white, int moves,
                          const std::array<WaysOutside, kSymmetries>& outside) {
  const int b = (moves + 1) / 2 - std::popcount(black.cells());
  const int w = moves / 2 - std::popcount(white.cells());
  std::uint64_t unchanged = outside[0][b][w];
  int symmetries = 1;
  for (Symmetry g = 1; g < kSymmetries; ++g) {
    const auto order =
        std::pair(black.images[g], white.images[g]) <=> std::pair(black.cells(), white.cells());
    if (std::is_lt(order)) return 0;
    if (std::is_gt(order)) continue;
    unchanged += outside[g][b][w];
    ++symmetries;
  }
  return unchanged / symmetries;
}

}  // namespace

void OpeningCounts::add(rules::OpeningSet openings, std::uint64_t variants) {
  if (openings.any()) any += variants;
  for (auto bits = openings.to_ulong(); bits != 0; bits &= bits - 1) {
    each[std::countr_zero(bits)] += variants;
  }
}

OpeningCounts& OpeningCounts::operator+=(const OpeningCounts& other) {
  std::ranges::transform(each, other.each, each.begin(), std::plus());
  any += other.any;
  return *this;
}

OpeningCounts count_by_opening(const Ending& ending, const Ending& within) {
  assert(ending.moves() == within.moves() && ending.board() == within.board());
  const std::array squares = {outer_squares(ending, within, 0), outer_squares(ending, within, 1)};
  std::array<WaysOutside, kSymmetries> outside{};
  for (Symmetry g = 0; g < kSymmetries; ++g) {
    outside[g] = unchanged_outside(g, ending.board(), squares);
  }

  constexpr Inner kCentre = 0b1;
  constexpr Inner kAroundCentre = 0b1'1111'1110;
  const std::vector<Arrangement> whites = arrangements(ending.moves() / 2, kAroundCentre);
  OpeningCounts counts;
  for (const Arrangement& black : arrangements((ending.moves() + 1) / 2, kCentre)) {
    if (black.cells() != std::ranges::min(black.images)) continue;
    for (const Arrangement& white : whites) {
      if ((black.cells() & white.cells()) != 0) continue;
      const std::uint64_t variants = completions(black, white, ending.moves(), outside);
      if (variants == 0) continue;
      const Position example = with_outer_stones(ending, {black.cells(), white.cells()});
      if (ending.contains(example) && within.contains(example)) {
        counts.add(rules::openings_of(ending, example), variants);
      }
    }
  }
  return counts;
}

}  // namespace jouseki::counting
