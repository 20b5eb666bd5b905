// Any row of any ending, and the row of any variant, in microseconds and with no run.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "jouseki/rule.h"

namespace jouseki {

// An ending's variants, numbered as a result stores them. It remembers the first steps of its
// searches, so keep it for many look-ups. It may be used from several threads at once.
class Rows {
 public:
  explicit Rows(const Ending& ending);

  std::uint64_t size() const;

  // The canonical position, with its moves in a legal order. Throws InputError unless row < size().
  Position at(std::uint64_t row) const;
  // The same for rows in any order, on all threads. It is quicker than asking for each.
  std::vector<Position> at(std::span<const std::uint64_t> rows) const;

  // Writes the moves of the rows `first` to `last` - 1, row after row, to the start of `points`, on
  // the calling thread. It is the quickest way to read many rows. Throws InputError unless
  // first <= last <= size(), and `points` has room for them.
  void copy(std::uint64_t first, std::uint64_t last, std::span<Point> points) const;

  // The row of a position in any orientation and order of moves, if it is one of the variants.
  std::optional<std::uint64_t> row_of(const Position& position) const;

 private:
  class Index;
  std::shared_ptr<const Index> index_;
};

}  // namespace jouseki
