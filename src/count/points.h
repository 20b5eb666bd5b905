// Sets of points, and the groups of symmetries that move them.
//
// The closed forms that use these check the walk. So they name a point by its row and column, and
// not by its cell, and they use none of the walk's tables.
#pragma once

#include <array>
#include <bit>
#include <optional>
#include <vector>

#include "board/bitboard.h"
#include "count/ways.h"

namespace jouseki::counting {

// Bit p stands for the point p.
using Points = Bitboard;

// The points whose columns, or whose rows, are in [first, last).
Points columns(Board board, int first, int last);
Points rows(Board board, int first, int last);
Points central_square(Board board, int side);

// Each colour's stones. Their numbers need not be those of a position.
using StoneSets = ByColour<Points>;

// Those images of a position that differ. The first is the position itself.
std::vector<StoneSets> images_of(const Position& position);

// The stones of both, unless they differ on a point or are too many for that number of moves.
std::optional<StoneSets> merged(const StoneSets& a, const StoneSets& b, int moves);

// Some of the eight symmetries, such that any two in a row make one of them.
class Group {
 public:
  // All ten. A group comes before the groups that it includes, so the identity's is the last.
  static const std::vector<Group>& all(Board board);

  int size() const { return std::popcount(members_); }
  bool includes(const Group& other) const { return (other.members_ & ~members_) == 0; }

  // The cycles that have any of these points.
  Points spread(const Points& points) const;
  // The cycles that have only these points.
  Points shrunk(const Points& points) const { return board_ - spread(board_ - points); }
  // The points whose cycles have this length.
  const Points& in_cycles_of(int length) const { return by_length_[length]; }

 private:
  Group(Board board, unsigned members);

  unsigned members_;  // Bit g stands for the symmetry g.
  Points board_;
  std::vector<Points> cycles_;  // by point
  std::array<Points, kSymmetries + 1> by_length_;
};

}  // namespace jouseki::counting
