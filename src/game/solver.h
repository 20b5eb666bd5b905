// Minimax over the tree, on ranges of values.
//
// The solver finds a node's value for whoever holds one colour in it. That value does not depend on
// which player this is, so a swap only changes the colour that is asked about.
//
// Where some variants have a range of values, so has a node. Its low end for a player is the value
// if every variant is at its worst for them, whichever colour they hold in the end. Its high end is
// the other player's low end, negated. So the solver computes only low ends.
//
// The opponent picks the worst stone of an offer. So an offer of N stones is worth the N-th best
// class of stones, each class taken at its best stone. The solver counts the classes that win and
// those that are even, and never lists the offers.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "board/key_map.h"
#include "game/evaluator.h"

namespace jouseki::game {

class Solver {
 public:
  // The game must outlive it.
  Solver(const Game& game, Evaluator evaluator);

  const Game& game() const { return game_; }
  const Tree& tree() const { return tree_; }

  // Who can be sure of a win from the start.
  std::optional<Player> winner();

  // The value that the player can be sure of in a node.
  int least(const Node& node, Player player) { return least(node, node.colour_of(player)); }
  // The value that the player can be sure of after a step. For an offer, it assumes the one that is
  // best for whoever makes it.
  int least(const Edge& edge, Player player);
  // The value that a colour can be sure of in a variant.
  int least(Key variant, Colour colour) const { return range(variant, colour).low; }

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

 private:
  // How many classes of stones have each value, for the player who offers.
  class Tally {
   public:
    void add(int value) { ++classes_[value + 1]; }
    int wins() const { return classes_[2]; }
    int nth_best(int n) const { return n <= wins() ? 1 : n <= wins() + classes_[1] ? 0 : -1; }

   private:
    std::array<std::uint16_t, 3> classes_{};
  };
  // The classes of one node are counted only as far as some question has needed.
  struct Tallies {
    std::span<const Stone> uncounted;
    Tally low{};
    Tally high{};
  };

  int least(const Node& node, Colour colour);
  int search(const Node& node, Colour colour);
  void count_next_class(Tallies& tallies, Colour own) const;

  const Game& game_;
  const Tree& tree_;
  Evaluator evaluator_;
  std::vector<bool> before_swap_;  // of each stage
  // Different move orders and swaps lead to the same node where a stone is to be placed or offered,
  // so only those are cached. Each move is placed in only one stage of a script, and offered in
  // only one, so the key and the number declared identify the node.
  std::map<std::pair<int, Colour>, KeyMap<int>> placings_;
  KeyMap<Tallies> offers_;
};

}  // namespace jouseki::game
