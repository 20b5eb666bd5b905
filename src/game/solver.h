// Minimax with alpha-beta pruning over the tree, on ranges of values. Every answer comes from here.
//
// The solver finds a node's value for whoever holds one colour in it. That value does not depend on
// which player this is, so a swap only changes the colour that is asked about.
//
// Where some variants have a range of values, so has a node. Its low end for a player is the value
// if every variant is at its worst for them, whichever colour they hold in the end. Its high end is
// the other player's low end, negated. So the solver computes only low ends.
//
// The opponent picks the worst stone of an offer. So an offer of N stones is worth the N-th best
// class of stones, each class taken at its best stone. The solver keeps a tally of the classes, and
// never lists the offers.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "board/key_map.h"
#include "game/evaluator.h"

namespace jouseki::game {

// A scale has a best value, and a tally that finds the n-th best of some values. That is the worst
// value if there are fewer than n.

struct Words {
  static constexpr int kBest = 1;

  class Tally {
   public:
    void add(int value) { ++counts_[value + 1]; }
    int nth_best(int n) const {
      return n <= counts_[2] ? 1 : n <= counts_[2] + counts_[1] ? 0 : -1;
    }

   private:
    std::array<std::uint16_t, 3> counts_{};
  };
};

struct Points {
  static constexpr int kBest = kInfinite;

  class Tally {
   public:
    void add(int value) {
      if (value == -kBest) return;
      values_.insert(std::ranges::upper_bound(values_, value, std::greater()), value);
    }
    int nth_best(int n) const { return n <= std::ssize(values_) ? values_[n - 1] : -kBest; }

   private:
    std::vector<int> values_;  // from the best
  };
};

template <class Scale>
class Minimax {
 public:
  // The game must outlive it, and the evaluator's values must be on this scale.
  Minimax(const Game& game, Evaluator evaluator)
      : game_(game), tree_(game.tree()), evaluator_(std::move(evaluator)) {}

  const Game& game() const { return game_; }
  const Tree& tree() const { return tree_; }

  // The value that the player can be sure of in a node.
  int least(const Node& node, Player player) { return least(node, node.colour_of(player), kAll); }
  // The value that the player can be sure of after a step. For an offer, it assumes the one that is
  // best for whoever makes it.
  int least(const Edge& edge, Player player) { return least(edge, player, kAll); }
  // The value that a colour can be sure of in a variant.
  int least(Key variant, Colour colour) const { return range(variant, colour).low; }
  // Whether least() would give at least that value. Finding this out takes less search.
  bool is_sure_of(const Edge& edge, Player player, int value) {
    return value == kAll.low || least(edge, player, {value - 1, value}) >= value;
  }

  template <class NodeOrEdge>
  Range range(const NodeOrEdge& at, Player player) {
    return {least(at, player), -least(at, other(player))};
  }
  Range range(Key variant, Colour colour, StoneNumber last_stone = 0) const {
    return seen_by(colour, evaluator_.for_black(variant, last_stone));
  }

  // Call it before asking about each step from a node. It makes that quicker where the steps place
  // the last stone.
  void prefetch(const Node& node) const;
  // Drops what it has found out about the nodes of a position, as a score after it has changed.
  void forget(Key position);

 private:
  static constexpr Range kAll = {-Scale::kBest, Scale::kBest};

  enum class End { low, high };

  // The classes of one node are counted only as far as some question has needed.
  struct Count {
    typename Scale::Tally tally{};
    std::uint8_t stones = 0;
    bool is_whole = false;
  };

  // Each of these three takes a window. A result inside it is exact. A result at or beyond one of
  // its ends only shows that the value is at least as far out.
  int least(const Node& node, Colour colour, Range window);
  int least(const Edge& edge, Player player, Range window);
  int search(const Node& node, Colour colour, Range window);

  Range before_any_search(const Node& node, Colour colour) const;
  int nth_best_class(const Node& node, End end, int enough);

  const Game& game_;
  const Tree& tree_;
  Evaluator evaluator_;
  // Different move orders and swaps lead to the same node where a stone is to be placed or offered,
  // so only those are cached. Each move is placed in only one stage of a script, and offered in
  // only one, so the key and the number declared identify the node.
  std::map<std::pair<int, Colour>, KeyMap<Range>> placings_;  // what is known of each low end
  KeyMap<Count> lows_;  // of the stones that may be offered, for the player who offers
  KeyMap<Count> highs_;
};

using Solver = Minimax<Words>;
using PointsSolver = Minimax<Points>;

}  // namespace jouseki::game
