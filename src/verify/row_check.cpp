#include "verify/row_check.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include "verify/lanes.h"

namespace jouseki {
namespace {

using namespace lanes;
using Byte = std::uint8_t;
using OneLane = Of<1>;

enum Fault { kOutside = 1, kRepeated = 2, kMisordered = 4, kNotLeast = 8, kNotAscending = 16 };
constexpr std::array<std::string_view, 5> kFaultNames = {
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

RowFault describe(std::size_t row, Byte faults) {
  return {row, kFaultNames[std::countr_zero(faults)]};
}

template <int Moves>
std::optional<RowFault> scan_plainly(const RowCheck::Shape& shape, const Columns& columns,
                                     std::size_t rows) {
  std::array<OneLane, Moves> previous{};
  for (std::size_t r = 0; r < rows; ++r) {
    std::array<Stone<OneLane>, Moves> stones;
    for (int i = 0; i < Moves; ++i) stones[i] = {shape.size, OneLane{columns[shape.column[i]][r]}};
    if (const Byte faults = faults_in(shape, stones)[0]; faults != 0) return describe(r, faults);
    const std::array<OneLane, Moves> row = ranks_of(stones);
    if (r > 0 && comes_before(previous, row)[0] == 0) return describe(r, kNotAscending);
    previous = row;
  }
  return {};
}

// The same for a batch of rows at a time, which stays in the cache, and `Width` rows at a step.
template <int Moves, int Width>
std::optional<RowFault> scan(const RowCheck::Shape shape, const Columns& columns,
                             std::size_t rows) {
  using V = Of<Width>;
  constexpr std::size_t kBatch = 2048;
  // Each place has the ranks of the batch, behind the rank of the row before.
  alignas(Width) std::array<std::array<Byte, Width + kBatch>, Moves> places{};
  alignas(Width) std::array<Byte, kBatch> faults{};
  const auto load = [&](std::size_t at) {
    std::array<V, Moves> row;
    for (int i = 0; i < Moves; ++i) std::memcpy(&row[i], &places[i][at], Width);
    return row;
  };
  // Most columns stay the same for many steps, and their stones are not worked out again.
  std::array<Stone<V>, Moves> stones;
  stones.fill({shape.size, V{}});

  for (std::size_t start = 0; start < rows; start += kBatch) {
    const std::size_t count = std::min(kBatch, rows - start);
    for (int i = 0; i < Moves; ++i) places[i][Width - 1] = places[i].back();
    for (std::size_t r = 0; r < count; r += Width) {
#pragma GCC unroll 8
      for (int i = 0; i < Moves; ++i) {
        const V points = up_to<V>(count - r, columns[shape.column[i]] + start + r);
        if (differ(points, stones[i].point)) stones[i] = {shape.size, points};
        std::memcpy(&places[i][Width + r], &stones[i].ranks[0], Width);
      }
      const V found = faults_in(shape, stones);
      std::memcpy(&faults[r], &found, Width);
    }
    for (std::size_t r = 0; r < count; r += Width) {
      V found;
      std::memcpy(&found, &faults[r], Width);
      found |= when(comes_before(load(Width + r - 1), load(Width + r)) ^ 1, kNotAscending);
      std::memcpy(&faults[r], &found, Width);
    }
    if (start == 0) faults[0] &= ~kNotAscending;  // No row comes before the first.

    Byte any = 0;
    for (std::size_t r = 0; r < count; ++r) any |= faults[r];
    for (std::size_t r = 0; any != 0; ++r) {
      if (faults[r] != 0) return describe(start + r, faults[r]);
    }
  }
  return {};
}

// Calls action with the number of moves as a constant.
template <int Moves = 1, class Action>
std::optional<RowFault> with_moves(int moves, const Action& action) {
  if constexpr (Moves < kMaxMoves) {
    if (moves > Moves) return with_moves<Moves + 1>(moves, action);
  }
  return action(std::integral_constant<int, Moves>());
}

}  // namespace

int rank_in_order(Board board, Point point) { return Spot(board.size(), OneLane{point}).rank()[0]; }

// Each colour's n-th stone from the centre is played in its n-th smallest square.
RowCheck::RowCheck(const Ending& ending) {
  shape_.moves = ending.moves();
  shape_.size = static_cast<Byte>(ending.board().size());
  for (int colour = 0; colour < 2; ++colour) {
    std::vector<std::pair<int, int>> squares;
    for (int move = colour; move < ending.moves(); move += 2) {
      squares.emplace_back(ending.squares()[move], move);
    }
    std::ranges::sort(squares);
    for (std::size_t n = 0; n < squares.size(); ++n) {
      shape_.last_ring[2 * n + colour] = static_cast<Byte>(squares[n].first / 2);
      shape_.column[2 * n + colour] = squares[n].second;
    }
  }
}

Ranks RowCheck::ranks(const Columns& columns, std::size_t row) const {
  Ranks ranks{};
  for (int i = 0; i < shape_.moves; ++i) {
    ranks[i] = Spot(shape_.size, OneLane{columns[shape_.column[i]][row]}).rank()[0];
  }
  return ranks;
}

std::optional<RowFault> RowCheck::first_fault(const Columns& columns, std::size_t rows,
                                              Isa isa) const {
  return with_moves(shape_.moves, [&](auto moves) {
    return run_on(isa, [&](auto width) {
      return scan<decltype(moves)::value, decltype(width)::value>(shape_, columns, rows);
    });
  });
}

std::optional<RowFault> RowCheck::first_fault_plainly(const Columns& columns,
                                                      std::size_t rows) const {
  return with_moves(shape_.moves, [&](auto moves) {
    return scan_plainly<decltype(moves)::value>(shape_, columns, rows);
  });
}

}  // namespace jouseki
