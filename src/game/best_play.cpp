#include "game/best_play.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace jouseki::game {

// In an even state, the optimal steps are just those that lead to another even state.
class BestPlay::Walk {
 public:
  Walk(BestPlay& play, Solver& solver, Even even)
      : play_(play), solver_(solver), tree_(solver.tree()), even_(even) {}

  // Returns each variant with a line to it. A variant may come more than once.
  std::vector<std::pair<Key, Position>> run() && {
    const Node root = tree_.root();
    if (is_even(solver_.range(root, Player::first))) follow(root, Position(tree_.rule().board()));
    return std::move(ends_);
  }

 private:
  bool is_even(Range range) const {
    return even_ == Even::certainly ? range.is_even() : range.may_be_even();
  }

  void follow(const Node& node, const Position& line) {
    if (tree_.machine().finished(node)) return end(node.position, line);
    const bool places = tree_.machine().stage(node).places();
    if (places && !seen_.emplace(node.position, Action::place, node.declared).second) return;
    note_opening(line);
    const Orientation orientation(line);
    solver_.prefetch(node);
    tree_.for_each_edge(node, [&](const Edge& edge) {
      // A swap leads to the same play as keeping does, with the players exchanged.
      if (edge.action == Action::swap || !is_even(solver_.range(edge, Player::first))) return;
      if (edge.action == Action::offer) return follow_offers(node, line, orientation);
      if (edge.action != Action::place) return follow(edge.to, line);
      const auto cell = static_cast<Cell>(edge.choice);
      note_stone(node, line, cell);
      follow(edge.to, line.after(orientation.point(cell)));
    });
  }

  // Each even stone is part of some optimal offer, and is then an optimal pick.
  void follow_offers(const Node& node, const Position& line, const Orientation& orientation) {
    if (!seen_.emplace(node.position, Action::offer, 0).second) return;
    for (const Stone& stone : tree_.stones(node)) {
      if (!is_even(solver_.range(stone.position, Colour::black))) continue;
      note_stone(node, line, stone.cell);
      end(stone.position, line.after(orientation.point(stone.cell)));
    }
  }

  void note_stone(const Node& node, const Position& line, Cell cell) {
    play_.forks_.try_emplace(node.position, Fork{line}).first->second.stones |= Bitboard::of(cell);
  }

  void note_opening(const Position& line) {
    const Opening* opening = line.size() == 3 ? opening_of(line) : nullptr;
    if (opening != nullptr) play_.openings_.set(opening->index());
  }

  void end(Key variant, const Position& line) {
    note_opening(line);
    ends_.emplace_back(variant, line);
  }

  BestPlay& play_;
  Solver& solver_;
  const Tree& tree_;
  Even even_;
  std::set<std::tuple<Key, Action, int>> seen_;  // with the number declared
  std::vector<std::pair<Key, Position>> ends_;
};

BestPlay::BestPlay(Solver& solver, Even even) {
  std::vector<std::pair<Key, Position>> ends = Walk(*this, solver, even).run();
  std::ranges::stable_sort(ends, {}, &std::pair<Key, Position>::first);
  for (const auto& [variant, line] : ends) {
    if (!variants_.empty() && variants_.back() == variant) continue;
    variants_.push_back(variant);
    lines_.push_back(line);
  }
}

const Position* BestPlay::line_to(Key variant) const {
  const auto found = std::ranges::lower_bound(variants_, variant);
  if (found == variants_.end() || *found != variant) return nullptr;
  return &lines_[found - variants_.begin()];
}

const Position* BestPlay::line_through(Key position) const {
  const auto found = forks_.find(position);
  return found == forks_.end() ? nullptr : &found->second.line;
}

Bitboard BestPlay::stones_after(const Position& line) const {
  Bitboard cells;
  const auto found = forks_.find(line.key());
  if (found == forks_.end()) return cells;
  const Orientation orientation(line);
  found->second.stones.for_each(
      [&](Cell cell) { cells |= Bitboard::of(cell_of(line.board(), orientation.point(cell))); });
  return cells;
}

}  // namespace jouseki::game
