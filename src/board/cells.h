// The point order, and the board's eight symmetries in terms of it.
//
// A cell is a point's rank in an order that runs from the centre outward: by ring, then by
// distance from the nearest axis, then clockwise from north. So the central square of side s is
// the cells below s * s on every board, and the images of a cell are its neighbours in the order.
// Canonical form and row order rest on this order, and stored results on them: it cannot change.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "jouseki/position.h"

namespace jouseki::inline board {

using Cell = std::uint8_t;
inline constexpr int kCells = Board::kMaxSize * Board::kMaxSize;
// No stone. It sorts after every cell, and is its own image.
inline constexpr Cell kNoCell = 255;

// A point as seen from the centre: x to the right, y upward.
struct Offset {
  int x = 0;
  int y = 0;
  friend constexpr bool operator==(Offset, Offset) = default;
};

// 0 is the identity. The others turn the point (1, 2) ever further clockwise: the even ones by
// rotation and the odd ones by reflection.
using Symmetry = int;
inline constexpr int kSymmetries = 8;

constexpr Offset image(Symmetry symmetry, Offset offset) {
  if (symmetry % 2 == 1) offset = {offset.y, offset.x};
  for (int turn = 0; turn < symmetry / 2; ++turn) offset = {offset.y, -offset.x};
  return offset;
}

constexpr Symmetry inverse(Symmetry symmetry) {
  return symmetry % 2 == 1 ? symmetry : (kSymmetries - symmetry) % kSymmetries;
}

namespace detail {

struct CellTables {
  static constexpr int kReach = Board::kMaxSize / 2;

  std::array<Offset, kCells> offset{};
  std::array<std::array<Cell, Board::kMaxSize>, Board::kMaxSize> at{};
  std::array<std::array<Cell, kSymmetries>, kNoCell + 1> images{};

  constexpr Cell cell(Offset o) const { return at[o.x + kReach][o.y + kReach]; }

  constexpr CellTables() {
    int next = 1;  // The centre is cell 0.
    for (int ring = 1; ring <= kReach; ++ring) {
      for (int aside = 0; aside <= ring; ++aside) {
        // Axes and diagonals have four points to a class, which the rotations alone reach.
        const int step = aside == 0 || aside == ring ? 2 : 1;
        for (Symmetry g = 0; g < kSymmetries; g += step) {
          const Offset o = image(g, Offset{aside, ring});
          at[o.x + kReach][o.y + kReach] = static_cast<Cell>(next);
          offset[next++] = o;
        }
      }
    }
    for (Symmetry g = 0; g < kSymmetries; ++g) {
      for (int c = 0; c < kCells; ++c) images[c][g] = cell(image(g, offset[c]));
      images[kNoCell][g] = kNoCell;
    }
  }
};

inline constexpr CellTables kCellTables;

}  // namespace detail

constexpr const std::array<Cell, kSymmetries>& images(Cell cell) {
  return detail::kCellTables.images[cell];
}

constexpr Cell image(Symmetry symmetry, Cell cell) { return images(cell)[symmetry]; }

constexpr Offset offset_of(Cell cell) { return detail::kCellTables.offset[cell]; }

constexpr Offset offset_of(Board board, Point point) {
  return {board.column(point) - board.size() / 2, board.row(point) - board.size() / 2};
}

constexpr Point point_at(Board board, Offset offset) {
  assert(board.contains(board.size() / 2 + offset.x, board.size() / 2 + offset.y));
  return static_cast<Point>(board.centre() + offset.y * board.size() + offset.x);
}

constexpr Cell cell_of(Board board, Point point) {
  return detail::kCellTables.cell(offset_of(board, point));
}

// The cell at a column and a row that count from 0 at the bottom left, or kNoCell.
constexpr Cell cell_at(Board board, int column, int row) {
  if (!board.contains(column, row)) return kNoCell;
  return detail::kCellTables.cell({column - board.size() / 2, row - board.size() / 2});
}

constexpr Point point_of(Board board, Cell cell) { return point_at(board, offset_of(cell)); }

constexpr Point image(Symmetry symmetry, Board board, Point point) {
  return point_at(board, image(symmetry, offset_of(board, point)));
}

// The position turned or reflected, with its moves in the same order.
Position image(Symmetry symmetry, const Position& position);

}  // namespace jouseki::inline board
