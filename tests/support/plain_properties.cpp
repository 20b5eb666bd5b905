#include <cstdlib>

#include "support/plain.h"

namespace jouseki::testing {
namespace {

struct PlacedStone {
  int x;
  int y;
  int colour;

  friend bool operator==(const PlacedStone&, const PlacedStone&) = default;
};
using Placed = std::vector<PlacedStone>;

int steps_between(const PlacedStone& a, const PlacedStone& b) {
  return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
}

int plain_span(const Placed& stones) {
  const auto [left, right] = std::ranges::minmax(stones, {}, &PlacedStone::x);
  const auto [bottom, top] = std::ranges::minmax(stones, {}, &PlacedStone::y);
  return std::max(right.x - left.x, top.y - bottom.y) + 1;
}

int plain_gap(const Placed& stones) {
  for (int gap = 0;; ++gap) {
    Placed group = {stones[0]};
    for (std::size_t i = 0; i < group.size(); ++i) {
      for (const PlacedStone& stone : stones) {
        if (steps_between(stone, group[i]) <= gap && std::ranges::count(group, stone) == 0) {
          group.push_back(stone);
        }
      }
    }
    if (group.size() == stones.size()) return gap;
  }
}

int plain_symmetry(const Placed& stones, int size) {
  int symmetries = 0;
  for (int turn = 0; turn < 8; ++turn) {
    symmetries += std::ranges::all_of(stones, [&](PlacedStone stone) {
      if ((turn & 1) != 0) stone.x = size - 1 - stone.x;
      if ((turn & 2) != 0) stone.y = size - 1 - stone.y;
      if ((turn & 4) != 0) std::swap(stone.x, stone.y);
      return std::ranges::count(stones, stone) == 1;
    });
  }
  return symmetries;
}

int plain_threat(const Placed& stones, Board board, int colour) {
  std::array<std::array<int, Board::kMaxSize>, Board::kMaxSize> worth{};
  for (const PlacedStone& stone : stones) worth[stone.x][stone.y] = stone.colour == colour ? 1 : -5;
  int most = 0;
  for (const PlacedStone& stone : stones) {  // A five that has no stone counts nothing.
    for (const auto& [dx, dy] : {std::pair(1, 0), {0, 1}, {1, 1}, {-1, 1}}) {
      for (int back = 0; back < 5; ++back) {
        const int x = stone.x - back * dx;
        const int y = stone.y - back * dy;
        if (!board.contains(x, y) || !board.contains(x + 4 * dx, y + 4 * dy)) continue;
        int sum = 0;
        for (int i = 0; i < 5; ++i) sum += worth[x + i * dx][y + i * dy];
        most = std::max(most, sum);
      }
    }
  }
  return most;
}

}  // namespace

int value_plainly(Property property, const Position& position) {
  const Board board = position.board();
  Placed stones;
  for (int move = 0; move < position.size(); ++move) {
    stones.push_back({board.column(position[move]), board.row(position[move]), move % 2});
  }
  if (property == Property::span) return plain_span(stones);
  if (property == Property::gap) return plain_gap(stones);
  if (property == Property::symmetry) return plain_symmetry(stones, board.size());
  return plain_threat(stones, board, property == Property::black_threat ? 0 : 1);
}

}  // namespace jouseki::testing
