// What to do at any step of an opening.
#pragma once

#include <optional>
#include <vector>

#include "game/steps.h"

namespace jouseki::game {

struct Option {
  protocol::Step step;
  Value value;                 // for the player who takes it
  std::optional<Line> then{};  // best play after it, if its value in words is sure
};

struct Advice {
  Player player;                  // who decides next, or who holds Black once the opening is over
  Value value;                    // for that player
  std::vector<Option> options{};  // as steps_from() lists them
  Line line;                      // from here on

  // Whether its own value in words is sure, and that of each next step.
  bool is_sure() const;
};

// Which lines of best play to work out: the state's own, or also the one after each option.
enum class Lines { own, all };

// The solver must go by in_points() with that trust.
Advice advice_by(PointsSolver& solver, const Trust& trust, const protocol::State& state,
                 Lines lines);

// The variants that the value of a state depends on, for a message that some have no score.
Unscored unscored_after(const Game& game, const protocol::State& state);

}  // namespace jouseki::game
