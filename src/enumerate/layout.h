// From the walk's stones to the moves of a row: points for cells, and a legal order of play.
#pragma once

#include <array>

#include "board/bitboard.h"
#include "board/key.h"
#include "jouseki/rule.h"

namespace jouseki::enumerate {

class Layout {
 public:
  explicit Layout(const Ending& ending);

  int moves() const { return moves_; }
  // The move, and so the column of a result, that plays the stone at a place of the key.
  int column(int place) const { return columns_[place]; }
  Point point(Cell cell) const { return points_[cell]; }

  // Writes moves() points.
  void write(const Stones& stones, Point* row) const {
    for (int place = 0; place < moves_; ++place) row[columns_[place]] = points_[stones[place]];
  }
  Position position(const Stones& stones) const {
    Position line(board_);
    line.size_ = static_cast<std::uint8_t>(moves_);
    write(stones, line.moves_.data());
    return line;
  }
  // Calls visit(position) with each of `lasts` as the stone in the last place.
  template <class Visit>
  void for_each_last(const Stones& stones, const Bitboard& lasts, const Visit& visit) const {
    Position line = position(stones);
    Point& last = line.moves_[columns_[moves_ - 1]];
    lasts.for_each([&](Cell cell) {
      last = points_[cell];
      visit(line);
    });
  }

 private:
  Board board_;
  int moves_;
  std::array<int, kMaxMoves> columns_{};
  std::array<Point, kNoCell + 1> points_{};
};

}  // namespace jouseki::enumerate
