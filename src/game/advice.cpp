#include "game/advice.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <tuple>
#include <utility>

#include "base/units.h"
#include "jouseki/error.h"

namespace jouseki::game {
namespace {

using protocol::State, protocol::Step;

// An option, and how it compares with others of the same range.
struct Ranked {
  Option option;
  std::int64_t merit;

  auto rank() const { return std::tuple(option.range.low, option.range.high, merit); }
};

void sort_best_first(std::vector<Ranked>& options) {
  std::ranges::stable_sort(options, std::greater(), &Ranked::rank);
}

// Of the offers that make sure of the most, one that leaves the most to hope for.
Ranked best_offer(Solver& solver, const State& state, const Edge& offers) {
  const protocol::Machine& machine = solver.tree().machine();
  const Colour own = machine.to_act(state);
  const int least = solver.least(offers, machine.to_decide(state));
  const auto rank = [&](const Rated& stone) {
    const Range range = solver.range(stone, own);
    return std::tuple(range.low >= least, range.high, stone.points_for(own));
  };
  std::vector<Stone> stones;
  solver.tree().for_each_class(offers.to, [&](std::span<const Stone> alike) {
    stones.push_back(std::ranges::max(alike, {}, rank));
  });
  std::ranges::stable_sort(stones, std::greater(), rank);

  Ranked offer{{{Action::offer}, {least, 1}}, 0};
  const Orientation orientation(state.position);
  for (const Stone& stone : std::span(stones).first(machine.stones_to_offer(state))) {
    offer.option.step.offered.push_back(orientation.point(stone.cell));
    offer.option.range.high = std::get<1>(rank(stone));
  }
  return offer;
}

std::vector<Ranked> picks(Solver& solver, const State& state) {
  const Colour own = solver.tree().machine().to_act(state);
  std::vector<Ranked> options;
  for (const Point point : state.offered_points()) {
    const Rated variant = solver.tree().rated(state.position.after(point));
    options.push_back(
        {{{Action::pick, point}, solver.range(variant, own)}, variant.points_for(own)});
  }
  return options;
}

std::vector<Ranked> steps(Solver& solver, const State& state) {
  const Tree& tree = solver.tree();
  const Player player = tree.machine().to_decide(state);
  const Orientation orientation(state.position);
  std::vector<Ranked> options;
  tree.for_each_edge(tree.node(state), [&](const Edge& edge) {
    if (edge.action == Action::offer) return options.push_back(best_offer(solver, state, edge));
    const std::int64_t points = edge.to.position.points_for(edge.to.colour_of(player));
    // The other player may swap after a stone that is placed, so the most even one is the best.
    options.push_back({{orientation.step(edge), solver.range(edge, player)},
                       edge.action == Action::place ? -std::abs(points) : points});
  });
  return options;
}

// The best is first.
std::vector<Ranked> options_at(Solver& solver, const State& state) {
  std::vector<Ranked> options = state.picking ? picks(solver, state) : steps(solver, state);
  sort_best_first(options);
  return options;
}

int least_at(Solver& solver, const State& state, Player player) {
  if (!state.picking) return solver.least(solver.tree().node(state), player);
  Range best = kLoss;
  for (const Ranked& pick : picks(solver, state)) best = better_of(best, pick.option.range);
  return player == solver.tree().machine().to_decide(state) ? best.low : -best.high;
}

Range range_at(Solver& solver, const State& state, Player player) {
  return {least_at(solver, state, player), -least_at(solver, state, other(player))};
}

bool is_too_far(const Tree& tree, const State& state) {
  return tree.unscored() > kMaxUnscored &&
         tree.rule().moves() - state.position.size() > kMaxMovesAhead;
}

void judge(Solver& solver, const State& before, const Step& step, int number, Advice& advice) {
  const protocol::Machine& machine = solver.tree().machine();
  if (machine.finished(before)) return;  // a pick of the only stone
  if (is_too_far(solver.tree(), before)) {
    advice.unjudged = number;
    return;
  }
  const Player player = machine.to_decide(before);
  const State after = machine.after(before, step);
  const int most = -least_at(solver, after, other(player));
  if (most == 1 || most >= least_at(solver, before, player)) return;
  advice.mistakes.push_back({number,
                             player,
                             {step, range_at(solver, after, player)},
                             options_at(solver, before).front().option});
}

}  // namespace

Line best_line(Solver& solver, State state) {
  const protocol::Machine& machine = solver.tree().machine();
  Line line;
  while (!machine.finished(state)) {
    line.steps.push_back(options_at(solver, state).front().option.step);
    state = machine.after(state, line.steps.back());
  }
  line.score = solver.tree().rated(state.position).score();
  return line;
}

Advice advise(Solver& solver, const protocol::Referee& referee) {
  const Tree& tree = solver.tree();
  const protocol::Machine& machine = tree.machine();
  const State& state = referee.state();
  const bool over = machine.finished(state);
  if (!over && is_too_far(tree, state)) {
    throw InputError(fmt::format(
        "{} of {} have no score, which are too many to look more than {} moves ahead; give the "
        "steps up to move {} at least",
        counted(tree.unscored(), "variant"), tree.rule().to_string(), kMaxMovesAhead,
        tree.rule().moves() - kMaxMovesAhead));
  }

  const Player player = over ? state.black : machine.to_decide(state);
  Advice advice{player, range_at(solver, state, player), {}, {}, 0, best_line(solver, state)};
  for (auto& [option, merit] : over ? std::vector<Ranked>() : options_at(solver, state)) {
    if (option.range.is_sure()) option.then = best_line(solver, machine.after(state, option.step));
    advice.options.push_back(std::move(option));
  }
  int number = 0;
  for (const auto& [before, implied_keep, step] : referee.history()) {
    ++number;
    if (implied_keep) judge(solver, before, {Action::keep}, number, advice);
    judge(solver, implied_keep ? machine.after(before, {Action::keep}) : before, step, number,
          advice);
  }
  return advice;
}

}  // namespace jouseki::game
