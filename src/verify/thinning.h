// Leaves out the rows whose soundness follows from that of their neighbours, which is nearly all.
//
// Suppose that a row's first few places, its *head*, are less than each of their seven images, and
// that each colour's other stones are in classes of points beyond those of its stones in the head.
// Symmetries keep classes, so each image of the row starts with an image of the head, and the row
// is canonical.
//
// A *family* is consecutive rows of that kind that differ only in their last stone, which takes
// every free point in order, up to the end of its square. Comparing bytes shows that much. If its
// first row is legal, then all are, and they ascend. So only the first and the last need a check.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <span>

#include "verify/row_check.h"

namespace jouseki::verify {

class Thinning {
 public:
  explicit Thinning(const RowCheck::Shape& shape);

  // Whether the ending's families are long enough for it to save time.
  bool pays() const;

  // Copies the rows that are left to the start of `kept`, and returns how many they are. They have
  // a fault exactly if the whole rows have one. It need not read the columns that are `constant`.
  // Requires at least three moves.
  std::size_t thin(const Columns& columns, std::size_t rows, std::array<Bytes, kMaxMoves>& kept,
                   std::bitset<kMaxMoves> constant = {}, Isa isa = best_isa()) const;

 private:
  // For each colour, the least rank beyond the classes of a head.
  using Floors = std::array<int, 2>;
  class Families;

  int rank(Point point) const { return ranks_[point][0]; }
  bool precedes_its_images(std::span<const Point> head) const;
  // Of the shortest head that the places of a row start with, if they have one.
  std::optional<Floors> floors_of(std::span<const Point> stones) const;
  template <int Moves, class V>
  std::size_t thin_places(const Columns& places, std::size_t rows,
                          const std::array<Point*, kMaxMoves>& out,
                          std::bitset<kMaxMoves> constant) const;

  RowCheck::Shape shape_;
  int limit_;  // the ranks in the last stone's square
  std::array<Point, 256> order_{};
  // These go by point.
  std::array<std::array<std::uint8_t, 8>, 256> ranks_{};  // its own, and then its images'
  std::array<std::uint8_t, 256> class_end_{};             // the first rank of the next class
};

}  // namespace jouseki::verify
