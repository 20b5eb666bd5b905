// The walk: every variant of an ending once, in ascending order of key.
//
// Every prefix of a least key is itself least, because another stone can only lower an image's
// sorted entries. So the walk extends canonical positions only, and needs no record of what it
// has seen. It takes the last move in bulk: a parent's children are one bitboard. Most parents
// that differ only in their own last stone even share that bitboard, and come as one Block.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "enumerate/node.h"
#include "rules/squares.h"

namespace jouseki::enumerate {

using rules::Limits;

// Consecutive variants: `stones`, then each of `parents`, then each of that parent's children.
struct Block {
  Stones stones;     // all but the last two
  Bitboard parents;  // kNoCell alone in an ending of one move
  Bitboard lasts;

  Bitboard children(Cell parent) const { return lasts - Bitboard::of(parent); }

  std::uint64_t rows() const { return parents.size() * lasts.size() - (parents & lasts).size(); }

  // How many of them come before this one.
  std::uint64_t rows_before(Cell parent, Cell child) const {
    return Block{stones, parents & Bitboard::below(parent), lasts}.rows() +
           (children(parent) & Bitboard::below(child)).size();
  }
};

// Calls visit(node) for each canonical position of `size` stones that extends `start`, for as
// long as it returns true. Returns whether it always did. It is a loop, not a recursion, so that
// it can be inlined whole into a kernel. It skips those that come before `from`, which is zeros or
// the stones of one of them.
template <class Visit>
bool walk_nodes(const Limits& limits, const Node& start, int size, Visit&& visit,
                Stones from = {}) {
  if (start.size() == size) return visit(start);
  struct Level {
    Node node;
    Bitboard untried;
  };
  std::array<Level, kMaxMoves> path;
  int depth = 0;
  const auto push = [&](const Node& node) {
    const int place = node.size();
    path[depth++] = {
        node, node.next(limits.cells[place]).open - Bitboard::below(std::exchange(from[place], 0))};
  };
  for (push(start); depth > 0;) {
    Level& level = path[depth - 1];
    if (level.untried.empty()) {
      --depth;
      continue;
    }
    Node node = level.node;
    if (!node.play(level.untried.take_first())) continue;
    if (node.size() < size) {
      push(node);
    } else if (!visit(node)) {
      return false;
    }
  }
  return true;
}

// The same for a canonical position and all the later ones of its size.
template <class Visit>
bool walk_nodes_from(const Limits& limits, Key first, Visit&& visit) {
  return walk_nodes(limits, Node::of(kEmptyKey), stones_in(first), visit, unpack(first));
}

namespace detail {

// The block of a position that lacks only the last move.
inline Block block_of_parent(const Limits& limits, const Node& parent) {
  const Cell cell = parent.size() == 0 ? kNoCell : parent.stones()[parent.size() - 1];
  return {parent.stones(), Bitboard::of(cell), parent.children(limits.cells[parent.size()])};
}

// The blocks of a position that lacks the last two moves.
template <class Visit>
bool walk_grandparent(const Limits& limits, const Node& node, Visit& visit) {
  const Sieve parents = node.next(limits.cells[node.size()]);
  const auto [lasts, ties] = node.after_next(limits.cells[node.size() + 1]);
  Bitboard special = parents.tied;  // the parents that need a block of their own
  if ((special | ties).empty()) {   // as it is for most
    return parents.open.empty() || lasts.empty() ||
           visit(Block{node.stones(), parents.open, lasts});
  }
  // For each last stone that ties, the parents that allow it.
  std::array<std::pair<Cell, Bitboard>, kSymmetries - 1> allowed_by;
  int tied = 0;
  ties.for_each([&](Cell cell) {
    const Sieve before = node.sieve_before(cell);
    special |= before.tied;
    allowed_by[tied++] = {cell, before.open};
  });

  for (Bitboard left = parents.open; !left.empty();) {
    const Cell first = left.first();
    Block block{node.stones(), left, lasts};
    if (special.contains(first)) {
      Node parent = node;
      block.parents = Bitboard::of(first);
      block.lasts = parent.play(first) ? parent.children(limits.cells[parent.size()]) : Bitboard();
    } else {
      // The block ends at the first parent whose children differ from this one's.
      Bitboard unlike = left & special;
      for (const auto& [last, allowing] : std::span(allowed_by).first(tied)) {
        const bool allowed = allowing.contains(first);
        unlike |= allowed ? left - allowing : left & allowing;
        if (!allowed) block.lasts -= Bitboard::of(last);
      }
      block.parents = left.before(unlike);
    }
    left -= block.parents;
    if (!block.lasts.empty() && !visit(block)) return false;
  }
  return true;
}

}  // namespace detail

// Calls visit(block) for all the variants filed under a node that lacks one move or two, in order,
// for as long as it returns true. Returns whether it always did.
template <class Visit>
bool walk_blocks(const Limits& limits, const Node& node, Visit&& visit) {
  assert(node.size() < limits.moves && node.size() >= limits.moves - 2);
  if (node.size() == limits.moves - 1) return visit(detail::block_of_parent(limits, node));
  return detail::walk_grandparent(limits, node, visit);
}

// The same for a prefix of any length.
template <class Visit>
bool walk(const Limits& limits, const Node& prefix, Visit&& visit) {
  return walk_nodes(limits, prefix, std::max(prefix.size(), limits.moves - 2),
                    [&](const Node& node) { return walk_blocks(limits, node, visit); });
}

}  // namespace jouseki::enumerate
