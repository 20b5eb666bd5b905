// Is a row legal and canonical, and does it come after the one before?
//
// This test shares no code and no table with the walk. It works a point's rank in the order out
// from its coordinates, builds all seven images of every row, and compares. It is fast because
// every row goes through the same steps, so each can take one lane of a vector.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/bytes.h"
#include "base/isa.h"
#include "jouseki/rule.h"

namespace jouseki::verify {

// The ranks of a row's stones in the point order, as b1 w1 b2 w2 ..., and then zeros.
using Ranks = std::array<std::uint8_t, kMaxMoves>;
// For each move, its points in consecutive rows.
using Columns = std::array<const Point*, kMaxMoves>;

inline Columns columns_of(const std::array<Bytes, kMaxMoves>& values) {
  Columns columns{};
  std::ranges::transform(values, columns.begin(), [](const Bytes& bytes) { return bytes.data(); });
  return columns;
}

struct RowFault {
  std::size_t row;
  std::string_view what;  // such as "is not canonical"
};

// A point's rank in the order from the centre outward.
int rank_in_order(Board board, Point point);

class RowCheck {
 public:
  explicit RowCheck(const Ending& ending);

  Ranks ranks(const Columns& columns, std::size_t row) const;

  // The first row that is wrong in itself, or does not come after the one before it.
  std::optional<RowFault> first_fault(const Columns& columns, std::size_t rows,
                                      Isa isa = best_isa()) const;

  // What the test needs to know of an ending, by place in the key.
  struct Shape {
    int moves;
    std::uint8_t size;
    std::array<int, kMaxMoves> column;
    std::array<std::uint8_t, kMaxMoves> last_ring;
  };
  const Shape& shape() const { return shape_; }

 private:
  Shape shape_{};
};

}  // namespace jouseki::verify
