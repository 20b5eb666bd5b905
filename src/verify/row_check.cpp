#include "verify/row_check.h"

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "verify/row_faults.h"

namespace jouseki::verify {
namespace {

using namespace faults;

// Takes a batch of rows at a time, which stays in the cache, and `Width` rows at a step.
template <int Moves, int Width>
std::optional<RowFault> scan(const RowCheck::Shape shape, const Columns& columns,
                             std::size_t rows) {
  using V = Of<Width>;
  constexpr std::size_t kBatch = 2048;
  // Each place has the ranks of the batch, behind the rank of the row before.
  alignas(Width) std::array<std::array<Byte, Width + kBatch>, Moves> places{};
  alignas(Width) std::array<Byte, kBatch> faults{};
  const auto row_at = [&](std::size_t at) {
    std::array<V, Moves> row;
    for (int i = 0; i < Moves; ++i) row[i] = load<V>(&places[i][at]);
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
      V found = load<V>(&faults[r]);
      found |= when(comes_before(row_at(Width + r - 1), row_at(Width + r)) ^ 1, kNotAscending);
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

}  // namespace jouseki::verify
