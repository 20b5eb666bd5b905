// Minimax over the protocol's state machine, on ranges of values.
//
// A state's range is for whoever holds Black in it. So it does not depend on which player that is,
// and a swap negates it. Its low end is the value if every variant is at its worst for that player,
// whichever colour they hold in the end, and its high end the value if each is at its best.
//
// An offer of N stones is worth the N-th best class of stones, each taken at its best stone, since
// the opponent picks the worst. That takes a tally of the classes, and no subsets.
#pragma once

#include <map>
#include <unordered_map>

#include "game/verdicts.h"
#include "protocol/machine.h"

namespace jouseki::game {

// Most steps move no stone, so the key is handed down and not worked out again.
struct Node : protocol::State {
  Key key;
};

class Solver {
 public:
  // The ratings must outlive it.
  Solver(const Rule& rule, protocol::Sameness sameness, const Verdicts& verdicts)
      : machine_(rule, sameness), verdicts_(verdicts) {}

  const protocol::Machine& machine() const { return machine_; }
  const Verdicts& verdicts() const { return verdicts_; }
  Node root() const { return {machine_.start(), machine_.start().position.key()}; }

  // Requires a state that waits for no pick.
  Range range(const Node& state);
  // Of the best offer, for the player who makes it. Requires a state that allows one.
  Range offer_range(const Node& state);

  // Calls visit(next) for each different step but an offer.
  template <class Visit>
  void for_each_step(const Node& state, Visit visit) const {
    using protocol::Action;
    const auto take = [&](const protocol::Step& step, Key key) {
      visit(Node{machine_.after(state, step), key});
    };
    for (const Action action : machine_.actions(state)) {
      if (action == Action::place) {
        for (const protocol::Candidate& stone : machine_.results(state)) {
          take({.action = action, .point = stone.point}, stone.identity);
        }
      } else if (action == Action::declare) {
        for (int n = machine_.most_to_declare(state); n > 0; --n) {
          take({.action = action, .number = n}, state.key);
        }
      } else if (action != Action::offer) {
        take({action}, state.key);
      }
    }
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
  struct Tallies {
    Tally low;
    Tally high;
  };

  Range best_step(const Node& state);
  Tallies tally(const Node& state) const;

  protocol::Machine machine_;
  Verdicts verdicts_;
  // Different move orders and swaps lead to the same state where a stone is to be placed or
  // offered, so only those are cached. Each move is placed in only one stage of a script, and
  // offered in only one, so the key and the number declared identify the state.
  std::map<int, std::unordered_map<Key, Range>> placings_;
  std::unordered_map<Key, Tallies> offers_;
};

}  // namespace jouseki::game
