#include "game/advice.h"

#include <algorithm>

namespace jouseki::game {

Advice advice_by(PointsSolver& solver, const Trust& trust, const protocol::State& state,
                 Lines lines) {
  const protocol::Machine& machine = solver.tree().machine();
  const bool over = machine.finished(state);
  const Player player = over ? state.black : machine.to_decide(state);
  Advice advice{.player = player,
                .value = Value::of(points_at(solver, state, player), trust),
                .line = best_line(solver, state)};
  if (over) return advice;
  for (const auto& [step, points] : steps_from(solver, state)) {
    Option& option = advice.options.emplace_back(Option{step, Value::of(points, trust)});
    if (lines == Lines::all && option.value.words.is_sure()) {
      option.then = best_line(solver, machine.after(state, step));
    }
  }
  return advice;
}

bool Advice::is_sure() const {
  return value.words.is_sure() && std::ranges::all_of(options, [](const Option& option) {
           return option.value.words.is_sure();
         });
}

Unscored unscored_after(const Game& game, const protocol::State& state) {
  Unscored missing{game.rule(), game.scores().files_for(game.rule()), state.position};
  if (state.picking || game.machine().finished(state)) {
    missing.moves = state.position.size() + (state.picking ? 1 : 0);
  }
  return missing;
}

}  // namespace jouseki::game
