// From row numbers to variants and back, with no stored position.
//
// The counts of an ending's prefixes say which prefix a row is under. A short walk does the rest.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/stop.h"
#include "enumerate/layout.h"
#include "enumerate/walk.h"

namespace jouseki::rows {

using enumerate::Block, enumerate::Layout, enumerate::Node;

class RowIndex {
 public:
  // Counts the ending's prefixes, which takes as long as a run that only counts.
  explicit RowIndex(const Ending& ending, const StopFlag& stop = kNeverStop);
  // Takes ascending canonical prefixes of one depth, with their counts. Drops the empty ones.
  RowIndex(const Ending& ending, std::span<const Key> prefixes,
           std::span<const std::uint64_t> counts);

  const Ending& ending() const { return ending_; }
  const Layout& layout() const { return layout_; }
  std::uint64_t rows() const { return first_rows_.back(); }

  int depth() const { return stones_in(prefixes_.front()); }
  const std::vector<Key>& prefixes() const { return prefixes_; }
  std::uint64_t first_row(std::size_t prefix) const { return first_rows_[prefix]; }
  std::uint64_t count(std::size_t prefix) const {
    return first_row(prefix + 1) - first_row(prefix);
  }

  // The same rows under shorter prefixes. Requires depth <= this->depth().
  RowIndex coarsened(int depth) const;

  // The variants in some rows, as a result stores them, on all threads and walking no prefix twice.
  // Requires ascending rows below rows().
  std::vector<Position> at(std::span<const std::uint64_t> rows) const;
  // The row of the position's variant, if the ending has it.
  std::optional<std::uint64_t> row_of(const Position& position) const;
  // The same for many, on all threads, walking no prefix twice. Requires ascending keys of the
  // ending's variants.
  std::vector<std::uint64_t> rows_of(std::span<const Key> keys) const;

  // Writes the points of the rows from `first` on, row after row, until `points` is full.
  // Requires that there are so many.
  void read(std::uint64_t first, std::span<Point> points) const;

  // Calls visit(block, the row that it starts at) for each block that has a row in [first, last).
  // The first and the last block may reach beyond the range.
  template <class Visit>
  void for_each_block(std::uint64_t first, std::uint64_t last, Visit&& visit) const {
    assert(last <= rows());
    if (first >= last) return;
    for (std::size_t prefix = prefix_of(first); first_row(prefix) < last; ++prefix) {
      std::uint64_t row = first_row(prefix);
      const bool whole =
          enumerate::walk(limits_, Node::of(prefixes_[prefix]), [&](const Block& block) {
            const std::uint64_t next = row + block.rows();
            if (next > std::max(row, first)) visit(block, row);
            row = next;
            return row < last;
          });
      if (whole ? row != first_row(prefix + 1) : row > first_row(prefix + 1)) fail_count(prefix);
    }
  }

 private:
  RowIndex(const Ending& ending, const std::vector<Key>& prefixes, const StopFlag& stop);

  std::size_t prefix_of(std::uint64_t row) const;
  // Kernels inline all that they call, and this would bring the whole of fmt into each.
  [[noreturn, gnu::noinline]] void fail_count(std::size_t prefix) const;

  Ending ending_;
  rules::Limits limits_;
  Layout layout_;
  std::vector<Key> prefixes_;
  std::vector<std::uint64_t> first_rows_;  // one more than there are prefixes
};

}  // namespace jouseki::rows
