#include "game/advice.h"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

namespace jouseki::game {
namespace {

using protocol::State, protocol::Step;

struct ValuedStep {
  Step step;
  Range points;  // for the player who takes it
};

// Several offers may be sure of the same points. This is one of them whose range reaches highest.
ValuedStep best_offer(PointsSolver& solver, const State& state, const Edge& offers) {
  const protocol::Machine& machine = solver.tree().machine();
  const Colour own = machine.to_act(state);
  const int least = solver.least(offers, machine.to_decide(state));
  const auto rank = [&](const Stone& stone) {
    const Range range = solver.range(stone.position, own);
    return std::tuple(range.low >= least, range.high, range.low);
  };
  std::vector<Stone> stones;
  solver.tree().stones(offers.to).for_each_class(
      [&](std::span<const Stone> alike) { stones.push_back(std::ranges::max(alike, {}, rank)); });
  std::ranges::stable_sort(stones, std::greater(), rank);

  ValuedStep offer{{Action::offer}, {least, kInfinite}};
  const Orientation orientation(state.position);
  for (const Stone& stone : std::span(stones).first(machine.stones_to_offer(state))) {
    offer.step.offered.push_back(orientation.point(stone.cell));
    offer.points.high = std::get<1>(rank(stone));
  }
  return offer;
}

ValuedStep valued(PointsSolver& solver, const State& state, const Edge& edge) {
  if (edge.action == Action::offer) return best_offer(solver, state, edge);
  return {Orientation(state.position).step(edge),
          solver.range(edge, solver.tree().machine().to_decide(state))};
}

// The best is first.
std::vector<ValuedStep> steps_from(PointsSolver& solver, const State& state) {
  const Colour own = solver.tree().machine().to_act(state);
  std::vector<ValuedStep> steps;
  for (const Point point : state.offered_points()) {
    steps.push_back({{Action::pick, point}, solver.range(state.position.after(point).key(), own)});
  }
  if (!state.picking) {
    solver.tree().for_each_edge(
        Tree::node(state), [&](const Edge& edge) { steps.push_back(valued(solver, state, edge)); });
  }
  std::ranges::stable_sort(steps, std::greater(), &ValuedStep::points);
  return steps;
}

Range points_at(PointsSolver& solver, const State& state, Player player) {
  if (!state.picking) return solver.range(Tree::node(state), player);
  Range best = {-kInfinite, -kInfinite};
  for (const ValuedStep& pick : steps_from(solver, state)) best = better_of(best, pick.points);
  return player == solver.tree().machine().to_decide(state) ? best : -best;
}

// This is the first of steps_from(). Among many stones, it values only those that come into
// question.
ValuedStep best_step(PointsSolver& solver, const State& state) {
  const protocol::Machine& machine = solver.tree().machine();
  if (state.picking || machine.stage(state).action != Action::place) {
    return steps_from(solver, state).front();
  }
  const Player player = machine.to_decide(state);
  const Range most = points_at(solver, state, player);
  std::optional<ValuedStep> best;
  solver.tree().any_edge(Tree::node(state), [&](const Edge& edge) {
    if (!solver.is_sure_of(edge, player, most.low)) return false;
    if (!best || solver.range(edge, player) > best->points) best = valued(solver, state, edge);
    return best->points == most;
  });
  return best.value();
}

bool has_one_step(const Tree& tree, const State& state) {
  if (state.picking) return state.offered_points().size() == 1;
  int steps = 0;
  return !tree.any_edge(Tree::node(state), [&](const Edge& edge) {
    return edge.action == Action::offer || ++steps > 1;
  });
}

class Adviser {
 public:
  Adviser(const Game& game, const Trust& trust, Evaluator evaluator)
      : machine_(game.machine()), trust_(trust), solver_(game, std::move(evaluator)) {}

  Advice advise(const protocol::Referee& referee) {
    const State& state = referee.state();
    const bool over = machine_.finished(state);
    const Player player = over ? state.black : machine_.to_decide(state);
    Advice advice{
        .player = player, .value = value_at(state, player), .line = best_line(solver_, state)};
    for (const ValuedStep& step : over ? std::vector<ValuedStep>() : steps_from(solver_, state)) {
      Option& option = advice.options.emplace_back(option_of(step));
      if (option.value.words.is_sure()) {
        option.then = best_line(solver_, machine_.after(state, option.step));
      }
    }
    for (const Choice& choice : choices_made(solver_.tree(), referee)) judge(choice, advice);
    return advice;
  }

 private:
  Value value_of(Range points) const { return {trust_.words_for(points), points}; }
  Value value_at(const State& state, Player player) {
    return value_of(points_at(solver_, state, player));
  }
  Option option_of(const ValuedStep& step) const { return {step.step, value_of(step.points)}; }

  void judge(const Choice& choice, Advice& advice) {
    const auto& [number, before, step] = choice;
    const Player player = machine_.to_decide(before);
    const Value taken = value_at(machine_.after(before, step), player);
    const Range best = value_at(before, player).words;
    if (taken.words.low >= best.high) return;
    if (taken.words.high < best.low) {
      const Option better = option_of(best_step(solver_, before));
      advice.mistakes.push_back({number, player, {step, taken}, better});
      if (taken.words.is_sure() && better.value.words.is_sure()) return;
    } else if (std::ranges::count(advice.unjudged, number) == 0) {
      advice.unjudged.push_back(number);
    }
    if (!advice.unsure_since) advice.unsure_since = before;
  }

  const protocol::Machine& machine_;
  Trust trust_;
  PointsSolver solver_;
};

Unscored unscored_after(const Game& game, const State& state) {
  Unscored missing{game.rule(), game.scores().files_for(game.rule()), state.position};
  if (state.picking || game.machine().finished(state)) {
    missing.moves = state.position.size() + (state.picking ? 1 : 0);
  }
  return missing;
}

}  // namespace

Line best_line(PointsSolver& solver, State state) {
  const protocol::Machine& machine = solver.tree().machine();
  Line line;
  while (!machine.finished(state)) {
    line.steps.push_back(best_step(solver, state).step);
    state = machine.after(state, line.steps.back());
  }
  line.score = solver.game().score(state.position.key());
  return line;
}

bool Advice::is_sure() const {
  return value.words.is_sure() && std::ranges::all_of(options, [](const Option& option) {
           return option.value.words.is_sure();
         });
}

Advice advise(const Game& game, const Trust& trust, const protocol::Referee& referee) {
  const Evaluator evaluator = in_points(game, trust);
  Advice advice = Adviser(game, trust, evaluator).advise(referee);
  if (advice.is_sure() || evaluator.ranges != Evaluator::Ranges::one_truth) return advice;
  return Adviser(game, trust, evaluator.at_worst()).advise(referee);
}

std::vector<Choice> choices_made(const Tree& tree, const protocol::Referee& referee) {
  const protocol::Machine& machine = tree.machine();
  std::vector<Choice> choices;
  int number = 0;
  const auto add = [&](const State& before, const Step& step) {
    // The only stone of an offer may be picked after the opening is over.
    if (machine.finished(before) || has_one_step(tree, before)) return;
    choices.push_back({number, before, step});
  };
  for (const auto& [before, implied_keep, step] : referee.history()) {
    ++number;
    if (implied_keep) add(before, {Action::keep});
    add(implied_keep ? machine.after(before, {Action::keep}) : before, step);
  }
  return choices;
}

MissingScores missing_scores(const Game& game, const Advice& advice, const State& state) {
  MissingScores missing;
  if (!advice.is_sure()) missing.ahead = unscored_after(game, state);
  if (advice.unsure_since) missing.behind = unscored_after(game, *advice.unsure_since);
  return missing;
}

}  // namespace jouseki::game
