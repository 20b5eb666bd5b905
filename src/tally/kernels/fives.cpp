#include "tally/kernels/fives.h"

namespace jouseki::tally {
namespace {

// Calls visit(direction, bit, its cells) for each five of the board.
template <class Visit>
void for_each_five(Board board, Visit visit) {
  for (int direction = 0; direction < std::ssize(kDirections); ++direction) {
    const Offset step = kDirections[direction];
    for (int start = 0; start < board.points(); ++start) {
      const int column = board.column(start);
      const int row = board.row(start);
      std::array<Cell, 5> cells{};
      for (int i = 0; i < 5; ++i) cells[i] = cell_at(board, column + i * step.x, row + i * step.y);
      if (cells.back() == kNoCell) continue;
      const Offset at = offset_of(cells[0]);
      visit(direction, 1 << ((step.x != 0 ? at.x : at.y) + Board::kMaxSize) % 5, cells);
    }
  }
}

}  // namespace

const PairBytes& shared_fives() {
  static const PairBytes kTable = [] {
    PairBytes table{};
    for_each_five(Board(), [&](int direction, int bit, const std::array<Cell, 5>& cells) {
      for (const Cell a : cells) {
        for (const Cell b : cells) table[a][b] |= a == b ? 0 : direction_bits(direction) | bit;
      }
    });
    return table;
  }();
  return kTable;
}

std::array<CellBytes, kDirections.size()> fives_on(Board board) {
  std::array<CellBytes, kDirections.size()> fives{};
  for_each_five(board, [&](int direction, int bit, const std::array<Cell, 5>& cells) {
    for (const Cell cell : cells) fives[direction][cell] |= bit;
  });
  return fives;
}

}  // namespace jouseki::tally
