// From row numbers to variants and back, with no run and no table.
//
// The closed form counts the variants under a prefix from any next cell on. So a row is found by
// bisection, one stone at a time, and the walk takes the last two.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "count/under_prefix.h"
#include "enumerate/layout.h"
#include "enumerate/walk.h"

namespace jouseki::rows {

using enumerate::Block, enumerate::Layout, enumerate::Node;

// It may be used from several threads at once. Wherever the walk meets the closed form, the two
// must agree, or it throws Error.
class RowIndex {
 public:
  using ClosedForm = decltype(&counting::variants_under);

  // for_each_block() confirms the counts of the prefixes of `depth` stones, which must be fewer
  // than the ending's moves. Tests give a faulty closed form, to see that it is found out.
  explicit RowIndex(const Ending& ending, int depth = 0,
                    ClosedForm closed_form = counting::variants_under);

  const Ending& ending() const { return ending_; }
  const Layout& layout() const { return layout_; }
  int depth() const { return depth_; }
  std::uint64_t rows() const { return rows_; }

  // The variants in some rows, as a result stores them, on all threads. Neighbouring rows share
  // most of their search. Requires ascending rows below rows().
  std::vector<Position> at(std::span<const std::uint64_t> rows) const;
  Position at(std::uint64_t row) const { return at({&row, 1}).front(); }

  // The row of the position's variant, if the ending has it.
  std::optional<std::uint64_t> row_of(const Position& position) const;
  // The same for many, on all threads. Requires keys of the ending's variants.
  std::vector<std::uint64_t> rows_of(std::span<const Key> keys) const;
  // How many variants come before those that start with `prefix` and go on with the cell `from` or
  // a later one. Requires the prefix of some variant, and from <= kCells.
  std::uint64_t rows_before(Key prefix, int from) const;

  // Writes the points of the rows from `first` on, row after row, until `points` is full.
  // Requires that there are so many.
  void read(std::uint64_t first, std::span<Point> points) const;

  // Calls visit(block, the row that it starts at) for each block that has a row in [first, last).
  // The first and the last block may reach beyond the range.
  //
  // The walk must arrive exactly where a call that starts at `last` would set out. So calls that
  // together cover an ending confirm its total, and the count of each prefix that they enter. That
  // of the first prefix is what the others leave of the total.
  template <class Visit>
  void for_each_block(std::uint64_t first, std::uint64_t last, Visit&& visit) const {
    assert(last <= rows());
    if (first >= last) return;
    Audit audit(*this, first, last);
    const Subtree start = audit.start();
    std::uint64_t row = start.first;
    const auto visit_node = [&](const Node& node) {
      const bool more = audit.enter(node.key(), row);
      enumerate::walk_blocks(limits_, node, [&](const Block& block) {
        const std::uint64_t next = row + block.rows();
        if (std::max(row, first) < std::min(next, last)) visit(block, row);
        row = next;
        return true;
      });
      return more;
    };
    if (enumerate::walk_nodes_from(limits_, start.prefix, visit_node)) audit.end(row);
  }

 private:
  // The rows [first, last), which are those under a prefix.
  struct Subtree {
    Key prefix;
    std::uint64_t first;
    std::uint64_t last;

    friend bool operator==(const Subtree&, const Subtree&) = default;
  };

  // Holds one walk to the closed form. Kernels inline all that they call, and must not inline this.
  class Audit {
   public:
    [[gnu::noinline]] Audit(const RowIndex& index, std::uint64_t first, std::uint64_t last);

    // The node at which the walk sets out.
    const Subtree& start() const { return start_.node; }
    // The walk has come to a node, at that row. Returns whether it is to go on after this one.
    [[gnu::noinline]] bool enter(Key node, std::uint64_t row);
    // It has come to the end of the ending.
    [[gnu::noinline]] void end(std::uint64_t row) const;

   private:
    // Where a row is: under which prefix of depth(), and in which node's blocks.
    struct Location {
      Subtree prefix;
      Subtree node;
    };
    Location locate(std::uint64_t row) const;

    const RowIndex& index_;
    Location start_;
    std::optional<Location> goal_;
    Subtree prefix_;  // that the walk is under
  };

  class Memo;

  Subtree whole() const { return {kEmptyKey, 0, rows_}; }
  std::uint64_t variants_under(Key prefix, int from) const;
  template <class Visit>
  void descend(const Subtree& tree, int depth, std::span<const std::uint64_t> rows,
               const Visit& visit) const;
  void pick(const Subtree& node, std::span<const std::uint64_t> rows, Position* variants) const;
  void confirm(bool agree, Key prefix) const;

  Ending ending_;
  rules::Limits limits_;
  Layout layout_;
  int depth_;
  std::uint64_t rows_;
  ClosedForm closed_form_;
  std::shared_ptr<Memo> memo_;
};

}  // namespace jouseki::rows
