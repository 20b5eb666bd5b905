// openings_of() for millions of variants.
//
// An opening's stones lie in the central 5x5 square. Of a stone beyond it, all that matters is the
// smallest square that holds it. So variants fall into few classes, and neighbouring rows into the
// same ones, whose answers a small table remembers.
#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "rules/belonging.h"

namespace jouseki::rules {

class OpeningCache {
 public:
  explicit OpeningCache(Ending ending) : ending_(std::move(ending)), entries_(1 << kBits) {
    const Board board = ending_.board();
    for (int number = 0; number < board.points(); ++number) {
      const auto point = static_cast<Point>(number);
      const int side = board.square_of(point);
      kinds_[point] =
          static_cast<std::uint8_t>(side <= 5 ? cell_of(board, point) + 1 : side * side);
    }
  }

  // Of one of the ending's variants.
  OpeningSet openings(std::span<const Point> line) {
    assert(std::ssize(line) == ending_.moves());
    std::uint64_t kind = 0;
    for (const Point point : line) kind = kind << 8 | kinds_[point];
    Entry& entry = entries_[kind * 0x9e3779b97f4a7c15 >> (64 - kBits)];
    if (entry.kind != kind) entry = {kind, openings_of(ending_, {ending_.board(), line})};
    return entry.openings;
  }

 private:
  static constexpr int kBits = 12;
  struct Entry {
    std::uint64_t kind = 0;  // No line has this one.
    OpeningSet openings;
  };

  Ending ending_;
  std::array<std::uint8_t, 256> kinds_{};
  std::vector<Entry> entries_;
};

}  // namespace jouseki::rules
