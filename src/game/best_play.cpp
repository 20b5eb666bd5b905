#include "game/best_play.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>
#include <utility>

namespace jouseki::game {

// In an even state, the optimal steps are just those that lead to another even state.
class BestPlay::Walk {
 public:
  Walk(BestPlay& play, Solver& solver, Even even, int depth, std::function<void()> on_unsettled)
      : play_(play),
        solver_(solver),
        tree_(solver.tree()),
        even_(even),
        depth_(depth),
        on_unsettled_(std::move(on_unsettled)) {}

  // Returns a line to each variant.
  KeyMap<Position> run() && {
    const Node root = tree_.root();
    if (is_even(solver_.range(root, Player::first), 0))
      follow(root, Position(tree_.rule().board()));
    return std::move(ends_);
  }

 private:
  // The range is that of a step on which the positions of so many moves depend.
  bool is_even(Range range, int moves) {
    if (range.may_be_even() && !range.is_even()) {
      play_.settled_moves_ = std::min(play_.settled_moves_, moves - 1);
      if (on_unsettled_ && moves <= tree_.rule().moves()) std::exchange(on_unsettled_, {})();
    }
    return even_ == Even::certainly ? range.is_even() : range.may_be_even();
  }

  void follow(const Node& node, const Position& line) {
    if (tree_.machine().finished(node)) return end(node.position, line);
    note_opening(line);
    if (line.size() == depth_) {
      play_.forks_.try_emplace(node.position, Fork{line});
      return;
    }
    const bool places = tree_.machine().stage(node).places();
    if (places && !seen_.emplace(node.position, Action::place, node.declared).second) return;
    const Orientation orientation(line);
    solver_.prefetch(node);
    tree_.for_each_edge(node, [&](const Edge& edge) {
      // A swap leads to the same play as keeping does, with the players exchanged.
      if (edge.action == Action::swap) return;
      if (!is_even(solver_.range(edge, Player::first), line.size() + 1)) return;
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
      if (!is_even(solver_.range(stone.position, Colour::black), line.size() + 1)) continue;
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
    const Game& game = solver_.game();
    if (!ends_.insert(variant, line).second || even_ == Even::certainly) return;
    if (game.unscored() > kVastlyUnscored && !game.score(variant) && ++unscored_ > kMaxListed)
      throw TooMany();
  }

  BestPlay& play_;
  Solver& solver_;
  const Tree& tree_;
  Even even_;
  int depth_;
  std::function<void()> on_unsettled_;
  std::uint64_t unscored_ = 0;                   // of the ends
  std::set<std::tuple<Key, Action, int>> seen_;  // with the number declared
  KeyMap<Position> ends_;
};

BestPlay::BestPlay(Solver& solver, Even even, int depth, std::function<void()> on_unsettled) {
  // Where one player wins, no play is even, so there is nothing more to settle.
  const bool is_won = winner_of(solver.range(solver.tree().root(), Player::first)).has_value();
  if (is_won || depth >= solver.tree().rule().moves()) depth = kMaxMoves + 1;
  settled_moves_ = std::min(depth, kMaxMoves);

  const KeyMap<Position> ends = Walk(*this, solver, even, depth, std::move(on_unsettled)).run();
  variants_.reserve(ends.size());
  ends.for_each([&](Key variant, const Position&) { variants_.push_back(variant); });
  std::ranges::sort(variants_);
  lines_.reserve(ends.size());
  for (const Key variant : variants_) lines_.push_back(*ends.find(variant));
}

std::vector<Key> BestPlay::positions(int moves) const {
  std::vector<Key> keys;
  const auto is_wanted = [&](Key key) { return stones_in(key) == moves; };
  std::ranges::copy_if(variants_, std::back_inserter(keys), is_wanted);
  for (const auto& [key, fork] : forks_) {
    if (is_wanted(key) && line_to(key) == nullptr) keys.push_back(key);
  }
  std::ranges::sort(keys);
  return keys;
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
