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

// Several offers may be sure of the same value. This is one of them whose range reaches highest.
Ranked best_offer(Solver& solver, const State& state, const Edge& offers) {
  const protocol::Machine& machine = solver.tree().machine();
  const Colour own = machine.to_act(state);
  const int least = solver.least(offers, machine.to_decide(state));
  const auto rank = [&](const Stone& stone) {
    const Range range = solver.range(stone.position, own);
    return std::tuple(range.low >= least, range.high, solver.game().points(stone.position, own));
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
    const Key variant = state.position.after(point).key();
    options.push_back(
        {{{Action::pick, point}, solver.range(variant, own)}, solver.game().points(variant, own)});
  }
  return options;
}

// The other player may swap after a stone that is placed, so the most even one is the best.
std::int64_t merit_of(const Game& game, const Edge& edge, Player player) {
  if (edge.action == Action::offer) return 0;
  const std::int64_t points = game.points(edge.to.position, edge.to.colour_of(player));
  return edge.action == Action::place ? -std::abs(points) : points;
}

// The steps in order of merit. It stops after the first that has the range `enough`.
std::vector<Ranked> steps(Solver& solver, const State& state, std::optional<Range> enough) {
  const Tree& tree = solver.tree();
  const Player player = tree.machine().to_decide(state);
  std::vector<std::pair<std::int64_t, Edge>> edges;  // each with its merit
  tree.for_each_edge(Tree::node(state), [&](const Edge& edge) {
    edges.emplace_back(merit_of(solver.game(), edge, player), edge);
  });
  std::ranges::stable_sort(edges, std::greater(), [](const auto& edge) { return edge.first; });

  const Orientation orientation(state.position);
  std::vector<Ranked> options;
  for (const auto& [merit, edge] : edges) {
    options.push_back(edge.action == Action::offer
                          ? best_offer(solver, state, edge)
                          : Ranked{{orientation.step(edge), solver.range(edge, player)}, merit});
    if (options.back().option.range == enough) break;
  }
  return options;
}

// The best is first.
std::vector<Ranked> options_at(Solver& solver, const State& state,
                               std::optional<Range> enough = {}) {
  std::vector<Ranked> options = state.picking ? picks(solver, state) : steps(solver, state, enough);
  sort_best_first(options);
  return options;
}

int least_at(Solver& solver, const State& state, Player player) {
  if (!state.picking) return solver.least(Tree::node(state), player);
  Range best = kLoss;
  for (const Ranked& pick : picks(solver, state)) best = better_of(best, pick.option.range);
  return player == solver.tree().machine().to_decide(state) ? best.low : -best.high;
}

Range range_at(Solver& solver, const State& state, Player player) {
  return {least_at(solver, state, player), -least_at(solver, state, other(player))};
}

// No step is better than its state, so the search for one can stop early.
Option best_option(Solver& solver, const State& state) {
  const Range range = range_at(solver, state, solver.tree().machine().to_decide(state));
  return options_at(solver, state, range).front().option;
}

bool is_too_far(const Game& game, const State& state) {
  return game.unscored() > kMaxUnscored &&
         game.rule().moves() - state.position.size() > kMaxMovesAhead;
}

bool has_one_step(const Tree& tree, const State& state) {
  if (state.picking) return state.offered_points().size() == 1;
  int steps = 0;
  return !tree.any_edge(Tree::node(state), [&](const Edge& edge) {
    return edge.action == Action::offer || ++steps > 1;
  });
}

void judge(Solver& solver, const State& before, const Step& step, int number, Advice& advice) {
  const protocol::Machine& machine = solver.tree().machine();
  if (machine.finished(before)) return;  // a pick of the only stone
  const auto leave_unjudged = [&] {
    if (std::ranges::count(advice.unjudged, number) == 0) advice.unjudged.push_back(number);
  };
  if (is_too_far(solver.game(), before)) {
    advice.too_far = number;
    return leave_unjudged();
  }
  if (has_one_step(solver.tree(), before)) return;

  const Player player = machine.to_decide(before);
  const Range taken = range_at(solver, machine.after(before, step), player);
  const Range best = range_at(solver, before, player);
  if (taken.low >= best.high) return;
  if (taken.high < best.low) {
    const Option better = best_option(solver, before);
    advice.mistakes.push_back({number, player, {step, taken}, better});
    if (taken.is_sure() && better.range.is_sure()) return;
  } else {
    leave_unjudged();
  }
  if (!advice.unsure_since) advice.unsure_since = before;
}

Unscored unscored_after(const Game& game, const State& state) {
  Unscored missing{game.rule(), game.scores().files_for(game.rule()), state.position};
  if (state.picking || game.machine().finished(state)) {
    missing.moves = state.position.size() + (state.picking ? 1 : 0);
  }
  return missing;
}

}  // namespace

Line best_line(Solver& solver, State state) {
  const protocol::Machine& machine = solver.tree().machine();
  Line line;
  while (!machine.finished(state)) {
    line.steps.push_back(best_option(solver, state).step);
    state = machine.after(state, line.steps.back());
  }
  line.score = solver.game().score(state.position.key());
  return line;
}

bool Advice::is_sure() const {
  return range.is_sure() &&
         std::ranges::all_of(options, [](const Option& option) { return option.range.is_sure(); });
}

Advice advise(Solver& solver, const protocol::Referee& referee) {
  const Game& game = solver.game();
  const protocol::Machine& machine = game.machine();
  const State& state = referee.state();
  const bool over = machine.finished(state);
  if (!over && is_too_far(game, state)) {
    throw InputError(fmt::format(
        "{} of {} have no score, which are too many to look more than {} moves ahead; give the "
        "steps up to move {} at least",
        counted(game.unscored(), "variant"), game.rule().to_string(), kMaxMovesAhead,
        game.rule().moves() - kMaxMovesAhead));
  }

  const Player player = over ? state.black : machine.to_decide(state);
  Advice advice{
      .player = player, .range = range_at(solver, state, player), .line = best_line(solver, state)};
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

MissingScores missing_scores(const Game& game, const Advice& advice, const State& state) {
  MissingScores missing;
  if (!advice.is_sure()) missing.ahead = unscored_after(game, state);
  if (advice.unsure_since) missing.behind = unscored_after(game, *advice.unsure_since);
  return missing;
}

}  // namespace jouseki::game
