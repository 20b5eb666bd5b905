// Minimax over the tree, on ranges of values.
//
// A node's value is for whoever holds one colour in it. So it does not depend on which player that
// is, and a swap only changes the colour that is asked about. The low end of their range is the
// value if every variant is at its worst for them, whichever colour they hold in the end. The high
// end is the other player's low end, negated.
//
// An offer of N stones is worth the N-th best class of stones, each taken at its best stone, since
// the opponent picks the worst. That takes a tally of the classes, and no subsets.
#pragma once

#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "game/evaluator.h"

namespace jouseki::game {

class Solver {
 public:
  // The tree must outlive it.
  Solver(const Tree& tree, Evaluator evaluator);

  const Tree& tree() const { return tree_; }

  // Who can be sure of a win from the start.
  std::optional<Player> winner();

  // What the player can be sure of.
  int least(const Node& node, Player player) { return least(node, node.colour_of(player)); }
  // The same after a step. After an offer, it is that which is best for whoever makes it.
  int least(const Edge& edge, Player player);
  // The same of a variant, for one colour.
  int least(const Rated& variant, Colour colour) const { return range(variant, colour).low; }

  template <class NodeOrEdge>
  Range range(const NodeOrEdge& at, Player player) {
    return {least(at, player), -least(at, other(player))};
  }
  Range range(const Rated& variant, Colour colour) const {
    return seen_by(colour, evaluator_.for_black(variant));
  }

 private:
  // How many classes of stones win, and how many more are even, for the player who offers.
  struct Tally {
    int wins = 0;
    int even = 0;

    void add(int value) {
      wins += value > 0 ? 1 : 0;
      even += value == 0 ? 1 : 0;
    }
    int nth_best(int n) const { return n <= wins ? 1 : n <= wins + even ? 0 : -1; }
  };
  // They are counted only as far as some question has needed.
  struct Tallies {
    std::span<const Stone> uncounted;
    Tally low{};
    Tally high{};
  };

  int least(const Node& node, Colour colour);
  int search(const Node& node, Colour colour);
  void count_next_class(Tallies& tallies, Colour own) const;

  const Tree& tree_;
  Evaluator evaluator_;
  std::vector<bool> before_swap_;  // of each stage
  // Different move orders and swaps lead to the same node where a stone is to be placed or offered,
  // so only those are cached. Each move is placed in only one stage of a script, and offered in
  // only one, so the key and the number declared identify the node.
  std::map<std::pair<int, Colour>, std::unordered_map<Key, int>> placings_;
  std::unordered_map<Key, Tallies> offers_;
};

}  // namespace jouseki::game
