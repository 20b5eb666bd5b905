#include "game/asking/questions.h"

#include <algorithm>
#include <list>
#include <map>
#include <tuple>

#include "game/advice.h"

namespace jouseki::game {
namespace {

// A claim is about a step. This stands for whatever step has led to a node.
Edge into(const Node& node) { return {Action::keep, 0, node}; }

// Settles the value of a step in words, and then calls `if_even` if it is even.
void settle_value(Prover& prover, const Edge& step, const std::function<void()>& if_even = {}) {
  prover.settle({step, Player::first, 0}, [&prover, if_even](const Claim& claim, bool holds) {
    if (!holds) return;
    prover.settle({claim.step, claim.player, 1}, [if_even](const Claim&, bool wins) {
      if (!wins && if_even) if_even();
    });
  });
}

// Nodes can be reached in many ways, and are to be gone through once.
class Visited {
 public:
  bool is_new(const Edge& step, Player player) {
    const Node& node = step.to;
    const bool offers = step.action == Action::offer;
    return seen_[{node.stage, node.declared, offers, player}].insert(node.position).second;
  }

 private:
  std::map<std::tuple<int, int, bool, Player>, KeyMap<bool>> seen_;
};

// Follows every step that keeps the game even, as BestPlay does.
class EvenPlay {
 public:
  EvenPlay(Prover& prover, int depth) : prover_(prover), tree_(prover.tree()), depth_(depth) {
    settle_value(prover, into(tree_.root()), [this] { follow(into(tree_.root())); });
  }

 private:
  // Requires an even step.
  void follow(const Edge& step) {
    const Node& node = step.to;
    if (tree_.machine().finished(node) || stones_in(node.position) >= depth_) return;
    if (!visited_.is_new(step, Player::first)) return;
    if (step.action == Action::offer) {
      for (const Stone& stone : tree_.stones(node)) settle_verdict(tree_.pick(node, stone));
      return;
    }
    // No step from an even node wins, so a step is even if it does not lose.
    tree_.for_each_edge(node, [&](const Edge& next) {
      if (next.action == Action::swap) return;
      prover_.settle({next, tree_.machine().to_decide(node), 0},
                     [this](const Claim& claim, bool holds) {
                       if (holds) follow(claim.step);
                     });
    });
  }

  // Nearly all the stones of an even offer have been scored to show that it does not win.
  void settle_verdict(const Edge& pick) {
    for (const Player player : {Player::first, Player::second}) {
      if (!prover_.holds({pick, player, 0})) prover_.settle({pick, player, 0});
    }
  }

  Prover& prover_;
  const Tree& tree_;
  int depth_;
  Visited visited_;
};

// A rule may be even because the player can swap. But a player who wants to be ready must know
// which colour to take, after every step of the opponent's. This finds one safe step at each of the
// player's decisions.
class Strategy {
 public:
  Strategy(Prover& prover, const Trust& trust, Player seat)
      : prover_(prover),
        tree_(prover.tree()),
        machine_(tree_.machine()),
        seat_(seat),
        ready_(prover.game(), in_words(prover.game(), trust).at_worst()) {
    follow_if_safe(into(tree_.root()));
  }

 private:
  void follow_if_safe(const Edge& step) {
    prover_.settle({step, seat_, 0}, [this](const Claim& claim, bool holds) {
      if (holds) follow(claim.step);
    });
  }

  // Requires a step that is settled as safe.
  void follow(const Edge& step) {
    const Node& node = step.to;
    if (machine_.finished(node) || step.action == Action::offer) return;
    if (!visited_.is_new(step, node.black) || ready_.least(node, seat_) >= 0) return;
    if (machine_.to_decide(node) != seat_) {
      return tree_.for_each_edge(node, [&](const Edge& next) { follow_if_safe(next); });
    }
    const auto is_safe = [&](const Edge& next) {
      return prover_.holds({next, seat_, 0}).value_or(false);
    };
    std::vector<Edge> steps;
    tree_.for_each_edge(node, [&](const Edge& next) { steps.push_back(next); });
    if (const auto safe = std::ranges::find_if(steps, is_safe); safe != steps.end()) {
      return follow(*safe);
    }
    // The node is safe only because one of the colours is. An offer leaves the least to learn.
    // Next best is to keep, as the player then places the next stone.
    std::erase_if(steps, [](const Edge& next) { return next.action == Action::place; });
    std::stable_partition(steps.begin(), steps.end(),
                          [](const Edge& next) { return next.action == Action::offer; });
    follow_first_safe(steps);
  }

  void follow_first_safe(const std::vector<Edge>& steps) {
    if (steps.empty()) return;  // Only a score that misled the prover can bring this about.
    prover_.settle({steps.front(), seat_, 0}, [this, steps](const Claim& claim, bool holds) {
      holds ? follow(claim.step) : follow_first_safe({steps.begin() + 1, steps.end()});
    });
  }

  Prover& prover_;
  const Tree& tree_;
  const protocol::Machine& machine_;
  Player seat_;
  Solver ready_;  // It says where the scores hold a whole strategy already.
  Visited visited_;
};

void settle_state(Prover& prover, const protocol::State& state) {
  if (!state.picking) return settle_value(prover, into(Tree::node(state)));
  for (const Point point : state.offered_points()) {
    settle_state(prover, prover.tree().machine().after(state, {Action::pick, point}));
  }
}

// The value of a state, and that of the step which advice would call the best there. A player who
// may swap and does not win is even without any search, but the search says with which colour.
void settle_with_steps(Prover& prover, const protocol::State& state, bool all_steps) {
  settle_state(prover, state);
  if (state.picking || prover.tree().machine().finished(state)) return;
  prover.tree().for_each_edge(Tree::node(state), [&](const Edge& step) {
    if (all_steps || step.action == Action::keep) settle_value(prover, step);
  });
}

// `ask` gives claims to a prover, and runs it. Where an error was trusted and a deeper score lay
// outside it, the claims that rested on the old score are proved again.
void prove(std::span<const Rule> rules, protocol::OfferSymmetry symmetry, const Supply& supply,
           const std::function<void(Prover&)>& ask) {
  Guesser guesser(supply.scores, rules.front().board(), supply.trust.margin);
  for (bool again = true; std::exchange(again, false);) {
    for (const Rule& rule : rules) {
      const Game game(rule, symmetry, supply.scores);
      Prover prover(game, supply, guesser);
      ask(prover);
      again = again || prover.was_misled();
    }
  }
}

}  // namespace

void ask_for_best_play(std::span<const Rule> rules, protocol::OfferSymmetry symmetry, int depth,
                       const Supply& supply) {
  prove(rules, symmetry, supply, [&](Prover& prover) {
    EvenPlay play(prover, depth);
    prover.run();
  });
}

void ask_for_advice(const protocol::Referee& referee, const Supply& supply) {
  const protocol::Machine& machine = referee.machine();
  prove({&machine.rule(), 1}, machine.symmetry(), supply, [&](Prover& prover) {
    settle_with_steps(prover, referee.state(), true);
    for (const Choice& choice : choices_made(prover.tree(), referee)) {
      settle_with_steps(prover, choice.before, false);
      settle_state(prover, machine.after(choice.before, choice.step));
    }
    prover.run();
  });
}

void ask_for_repertoires(const Rule& rule, protocol::OfferSymmetry symmetry,
                         std::span<const Player> seats, const Supply& supply) {
  prove({&rule, 1}, symmetry, supply, [&](Prover& prover) {
    std::list<Strategy> strategies;
    for (const Player seat : seats) strategies.emplace_back(prover, supply.trust, seat);
    prover.run();
  });
}

}  // namespace jouseki::game
