#include "verify/row_check.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

namespace jouseki {
namespace {

// Every value is a byte, so that a vector holds as many rows as it can.
using Byte = std::uint8_t;

enum Fault : Byte {
  kOutside = 1,
  kRepeated = 2,
  kMisordered = 4,
  kNotLeast = 8,
  kNotAscending = 16
};
constexpr std::array<std::string_view, 5> kFaultNames = {
    "has a stone outside its square", "has two stones on one point",
    "does not have its moves in the canonical order", "is not canonical",
    "does not come after the row before it"};

constexpr Byte when(bool condition, Byte value) { return condition ? value : Byte{0}; }
constexpr Byte lower(Byte a, Byte b) { return a < b ? a : b; }
constexpr Byte higher(Byte a, Byte b) { return a < b ? b : a; }

// A point as one of a class of 1, 4 or 8, whose members have consecutive ranks, clockwise.
struct Spot {
  Byte ring;
  Byte first;     // the rank of the class's first member
  Byte wrap;      // the size of the class, less one
  Byte quarter;   // how many members a quarter turn passes
  Byte member;    // which one this is
  Byte mirrored;  // which one its reflection in the vertical axis is
};

[[gnu::always_inline]] inline Spot locate(Byte size, Point point) {
  const auto reciprocal = static_cast<std::uint16_t>(4096 / size + 1);
  const Byte row =
      static_cast<std::uint32_t>(point) * static_cast<std::uint16_t>(reciprocal << 4) >> 16;
  const Byte column = point - row * size;
  const Byte half = size / 2;
  const Byte across = higher(column, half) - lower(column, half);
  const Byte along = higher(row, half) - lower(row, half);
  const Byte ring = higher(across, along);
  const Byte aside = lower(across, along);

  // Each quadrant starts at an axis and runs clockwise, the first from north.
  const Byte quadrant = when((column > half) & (row <= half), 1) |
                        when((column <= half) & (row < half), 2) |
                        when((column < half) & (row >= half), 3);
  const bool past_diagonal = ((quadrant & 1) != 0) != (across > along);
  const bool of_eight = (aside != 0) & (aside != ring);
  const Byte inner_side = 2 * ring - 1;
  const Byte member = of_eight ? Byte(2 * quadrant + when(past_diagonal, 1)) : quadrant;
  return {.ring = ring,
          .first = Byte(when(ring != 0, inner_side * inner_side) + when(aside != 0, 8 * aside - 4)),
          .wrap = when(ring != 0, of_eight ? 7 : 3),
          .quarter = Byte(of_eight ? 2 : 1),
          .member = member,
          .mirrored = Byte(0 - member - when(aside != 0, 1))};
}

[[gnu::always_inline]] inline Byte rank_of_image(const Spot& spot, bool mirror, int quarter_turns) {
  const Byte member = (mirror ? spot.mirrored : spot.member) + quarter_turns * spot.quarter;
  return spot.first + (member & spot.wrap);
}

template <int Moves>
using Row = std::array<Byte, Moves>;

// 255 if it does, or else 0.
template <int Moves>
[[gnu::always_inline]] inline Byte comes_before(const Row<Moves>& a, const Row<Moves>& b) {
  Byte before = 0;
#pragma GCC unroll 8
  for (int i = Moves - 1; i >= 0; --i) before = a[i] == b[i] ? before : when(a[i] < b[i], 255);
  return before;
}

// Takes the points by place in the key, and leaves their ranks there instead.
template <int Moves>
[[gnu::always_inline]] inline Byte faults_in(const RowCheck::Shape& shape, Row<Moves>& row) {
  Byte faults = 0;
  std::array<Spot, Moves> spots;
#pragma GCC unroll 8
  for (int i = 0; i < Moves; ++i) {
    spots[i] = locate(shape.size, row[i]);
    row[i] = rank_of_image(spots[i], false, 0);
    faults |= when(spots[i].ring > shape.last_ring[i], kOutside);
#pragma GCC unroll 8
    for (int j = 0; j < i; ++j) faults |= when(row[j] == row[i], kRepeated);
    if (i >= 2) faults |= when(row[i] < row[i - 2], kMisordered);
  }
#pragma GCC unroll 8
  for (int symmetry = 1; symmetry < 8; ++symmetry) {
    Row<Moves> image;
#pragma GCC unroll 8
    for (int i = 0; i < Moves; ++i) {
      image[i] = rank_of_image(spots[i], symmetry >= 4, symmetry % 4);
#pragma GCC unroll 8
      for (int j = i; j >= 2; j -= 2) {
        const Byte low = lower(image[j - 2], image[j]);
        image[j] = higher(image[j - 2], image[j]);
        image[j - 2] = low;
      }
    }
    faults |= comes_before<Moves>(image, row) & kNotLeast;
  }
  return faults;
}

RowFault describe(std::size_t row, Byte faults) {
  return {row, kFaultNames[std::countr_zero(faults)]};
}

template <int Moves>
std::optional<RowFault> scan_plainly(const RowCheck::Shape& shape, const Columns& columns,
                                     std::size_t rows) {
  Row<Moves> previous{};
  for (std::size_t r = 0; r < rows; ++r) {
    Row<Moves> row;
    for (int i = 0; i < Moves; ++i) row[i] = columns[shape.column[i]][r];
    const Byte faults = faults_in<Moves>(shape, row);
    if (faults != 0) return describe(r, faults);
    if (r > 0 && row <= previous) return describe(r, kNotAscending);
    previous = row;
  }
  return {};
}

// The same in batches that stay in the cache, with no exit from the inner loops.
template <int Moves>
std::optional<RowFault> scan(const RowCheck::Shape shape, const Columns& columns,
                             std::size_t rows) {
  constexpr std::size_t kBatch = 1024;
  constexpr std::size_t kMargin = 64;  // has the ranks of the row before the batch at its end
  alignas(64) std::array<std::array<Byte, kMargin + kBatch>, Moves> ranks{};
  alignas(64) std::array<Byte, kBatch> faults{};
  for (std::size_t start = 0; start < rows; start += kBatch) {
    const std::size_t count = std::min(kBatch, rows - start);
    std::array<const Point*, Moves> points;
    for (int i = 0; i < Moves; ++i) points[i] = columns[shape.column[i]] + start;

    for (std::size_t r = 0; r < count; ++r) {
      Row<Moves> row;
      for (int i = 0; i < Moves; ++i) row[i] = points[i][r];
      faults[r] = faults_in<Moves>(shape, row);
      for (int i = 0; i < Moves; ++i) ranks[i][kMargin + r] = row[i];
    }
    const Byte very_first = faults[0];
    for (std::size_t r = 0; r < count; ++r) {
      Row<Moves> previous;
      Row<Moves> row;
      for (int i = 0; i < Moves; ++i) previous[i] = ranks[i][kMargin + r - 1];
      for (int i = 0; i < Moves; ++i) row[i] = ranks[i][kMargin + r];
      faults[r] |= ~comes_before<Moves>(previous, row) & kNotAscending;
    }
    if (start == 0) faults[0] = very_first;

    Byte any = 0;
    for (std::size_t r = 0; r < count; ++r) any |= faults[r];
    for (std::size_t r = 0; any != 0; ++r) {
      if (faults[r] != 0) return describe(start + r, faults[r]);
    }
    for (auto& place : ranks) place[kMargin - 1] = place[kMargin + count - 1];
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

int rank_in_order(Board board, Point point) {
  return rank_of_image(locate(board.size(), point), false, 0);
}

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
    ranks[i] = rank_of_image(locate(shape_.size, columns[shape_.column[i]][row]), false, 0);
  }
  return ranks;
}

std::optional<RowFault> RowCheck::first_fault(const Columns& columns, std::size_t rows,
                                              Isa isa) const {
  return with_moves(shape_.moves, [&](auto moves) {
    return run_on(isa, [&] { return scan<decltype(moves)::value>(shape_, columns, rows); });
  });
}

std::optional<RowFault> RowCheck::first_fault_plainly(const Columns& columns,
                                                      std::size_t rows) const {
  return with_moves(shape_.moves, [&](auto moves) {
    return scan_plainly<decltype(moves)::value>(shape_, columns, rows);
  });
}

}  // namespace jouseki
