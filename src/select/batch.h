// Some variants of one ending, in row order, on their way to whatever uses them.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <span>
#include <vector>

#include "board/key.h"
#include "scores/table.h"

namespace jouseki::select {

struct Batch {
  // A usual size: large enough to amortise a call, and small enough to stay in the cache.
  static constexpr std::size_t kRows = 1 << 15;

  int moves = 1;
  std::vector<Point> points{};           // line after line
  std::vector<std::uint64_t> rows{};     // left out for a format that has none
  std::vector<scores::Score> scores{};   // if any; a missing one is result::kNoScore
  std::vector<std::uint64_t> indexes{};  // in the source, if the batch has gaps
  fmt::memory_buffer text{};             // the lines as a writer has spelled them

  std::size_t size() const { return points.size() / moves; }
  std::span<const Point> line(std::size_t i) const { return {&points[i * moves], 1UL * moves}; }
  Stones stones(std::size_t i, Board board) const {
    Stones cells{};
    for (int move = 0; move < moves; ++move) cells[move] = cell_of(board, points[i * moves + move]);
    return cells;
  }

  void add(const Position& line);
  void append(const Batch& other);
  // The table's scores replace any that the lines have.
  void add_scores(const scores::Table& table, Board board);
  void drop_first(std::size_t lines);
  // Drops all lines but these, which ascend.
  void keep(std::span<const std::size_t> lines);
};

}  // namespace jouseki::select
