#include "game/asking/questions.h"

#include <algorithm>
#include <vector>

#include "game/analyst.h"
#include "game/asking/proving.h"

namespace jouseki::game {
namespace {

// Settles the value of a step in words, and then calls `if_even` if it is even.
void settle_value(Prover& prover, const Edge& step, const std::function<void()>& if_even = {}) {
  prover.settle({step, Player::first, 0}, [&prover, if_even](const Claim& claim, bool holds) {
    if (!holds) return;
    prover.settle({claim.step, claim.player, 1}, [if_even](const Claim&, bool wins) {
      if (!wins && if_even) if_even();
    });
  });
}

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

// The sum of the squared distances between the stones, and from each to the centre.
int spread_of(Key position) {
  int spread = 0;
  for (int i = 0; i < stones_in(position); ++i) {
    const Offset a = offset_of(stone_in(position, i));
    for (int j = -1; j < i; ++j) {
      const Offset b = j < 0 ? Offset() : offset_of(stone_in(position, j));
      spread += (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
    }
  }
  return spread;
}

// Someone is watching the values come, and cares most for the stones that are near the others. So
// those come first, before the claim about the state itself, which would try the stones in the
// guesser's order.
void settle_stone_by_stone(Prover& prover, const protocol::State& state) {
  const Tree& tree = prover.tree();
  if (!state.picking && !tree.machine().finished(state)) {
    const Node node = Tree::node(state);
    std::vector<Edge> steps;
    tree.for_each_edge(node, [&](const Edge& step) {
      if (step.action == Action::place) steps.push_back(step);
      if (step.action != Action::offer) return;
      for (const Stone& stone : tree.stones(node)) steps.push_back(tree.pick(node, stone));
    });
    std::ranges::stable_sort(steps, {},
                             [](const Edge& step) { return spread_of(step.to.position); });
    for (const Edge& step : steps) settle_value(prover, step);
    prover.run();
  }
  settle_with_steps(prover, state, true);
  prover.run();
}

void settle_decision(Prover& prover, const protocol::Decision& decision) {
  const protocol::State& before = decision.before;
  const protocol::Machine& machine = prover.tree().machine();
  settle_with_steps(prover, before, false);
  if (decision.source != protocol::Decision::Source::stone) {
    return settle_state(prover, machine.after(before, decision.step));
  }
  settle_state(prover, {machine.end(before), before.position.after(decision.step.point)});
  settle_value(prover, {Action::offer, 0, Tree::node(before)});
}

using Replays = std::span<const protocol::Replay>;

// Calls `ask` with the replays of the legal records, and a reviewer that has every score so far.
// The declaration that a replay assumes is the best by the scores so far, so it asks again whenever
// new scores have changed one.
void ask_about_replays(const protocol::Machine& machine, std::span<const protocol::Record> records,
                       const Supply& given,
                       const std::function<void(Prover&, Reviewer&, Replays)>& ask) {
  const Rule& rule = machine.rule();
  Analyst analyst(rule, machine.symmetry(), given.scores, given.trust);
  Reviewer& reviewer = analyst.reviewer();
  Supply supply = given;
  supply.on_score = [&](const scores::Entry& entry, const std::optional<scores::Score>& old) {
    analyst.notice(entry.key, !old);
    if (given.on_score) given.on_score(entry, old);
  };
  std::vector<protocol::State> undeclared;
  for (const protocol::Record& record : records) {
    protocol::replay(machine, record, [&](const protocol::State& state) {
      undeclared.push_back(state);
      return 1;
    });
  }
  if (!undeclared.empty()) {
    prove({&rule, 1}, machine.symmetry(), supply, [&](Prover& prover) {
      for (const protocol::State& state : undeclared) settle_state(prover, state);
      prover.run();
    });
  }
  for (std::optional<std::vector<int>> asked_for;;) {
    std::vector<protocol::Replay> replays;
    std::vector<int> declared;
    for (const protocol::Record& record : records) {
      protocol::Replay replay = reviewer.replay(record);
      declared.push_back(replay.state.declared);
      if (!replay.illegal) replays.push_back(std::move(replay));
    }
    if (replays.empty() || std::exchange(asked_for, declared) == declared) return;
    prove({&rule, 1}, machine.symmetry(), supply,
          [&](Prover& prover) { ask(prover, reviewer, replays); });
    if (undeclared.empty()) return;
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

void ask_for_every_stone(const protocol::Machine& machine, const protocol::State& state,
                         const Supply& supply) {
  prove({&machine.rule(), 1}, machine.symmetry(), supply, [&](Prover& prover) {
    if (const auto kept = machine.stones_after_keep(state)) settle_stone_by_stone(prover, *kept);
    settle_stone_by_stone(prover, state);
  });
}

void ask_for_review(const protocol::Machine& machine, const protocol::Record& record,
                    const Supply& supply, const std::function<void(const Judgement&)>& show) {
  const auto ask = [&](Prover& prover, Reviewer& reviewer, Replays replays) {
    const protocol::Replay& replay = replays.front();
    settle_with_steps(prover, replay.state, true);
    prover.run();
    for (std::size_t i = replay.decisions.size(); i-- > 0;) {
      const protocol::Decision& decision = replay.decisions[i];
      settle_decision(prover, decision);
      prover.run();
      if (decision.source != protocol::Decision::Source::missing) show(reviewer.judge(decision));
    }
  };
  ask_about_replays(machine, {&record, 1}, supply, ask);
}

void ask_for_reviews(const protocol::Machine& machine, std::span<const protocol::Record> records,
                     const Supply& supply) {
  ask_about_replays(machine, records, supply, [](Prover& prover, Reviewer&, Replays replays) {
    for (const protocol::Replay& replay : replays) {
      for (const auto& decision : replay.decisions) settle_decision(prover, decision);
    }
    prover.run();
  });
}

}  // namespace jouseki::game
