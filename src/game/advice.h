// What to do at any step of an opening, and what went wrong before it.
#pragma once

#include <optional>
#include <vector>

#include "game/solver.h"
#include "protocol/referee.h"

namespace jouseki::game {

// Steps to the end of the opening.
struct Line {
  std::vector<protocol::Step> steps;
  std::optional<scores::Score> score;  // of the variant that they end in
};

// Each of its steps has the range with the highest low end, and among those the highest high end.
Line best_line(Solver& solver, protocol::State state);

struct Option {
  protocol::Step step;
  Range range;                 // for the player who takes it
  std::optional<Line> then{};  // best play after it, if its value is sure
};

// A step that is surely worse than another.
struct Mistake {
  int number;  // among the steps as given, from 1. A `keep` that was left out has the next one's.
  Player player;
  Option taken;
  Option best;
};

struct Advice {
  Player player;  // who decides next, or who holds Black once the opening is over
  Range range;    // for that player
  // Each different stone, declaration, swap, keep and pick, and the best offer. The best is first.
  std::vector<Option> options{};
  std::vector<Mistake> mistakes{};
  // The numbers of the steps that may or may not have been mistakes, ascending.
  std::vector<int> unjudged{};
  int too_far = 0;  // how many of the first steps were too far from the end to search
  // The state before the first step that was searched but lacked some score for a sure answer.
  std::optional<protocol::State> unsure_since{};
  Line line;  // from here on

  // Whether its own value is sure, and that of each next step.
  bool is_sure() const;
};

// With more than kMaxUnscored variants unscored, only positions this near the end are searched.
inline constexpr int kMaxMovesAhead = 3;

// After the steps that the referee has seen. Throws InputError if the end is too far from there.
Advice advise(Solver& solver, const protocol::Referee& referee);

// The variants without a score that leave some advice unsure.
struct MissingScores {
  std::optional<Unscored> ahead;   // for the values from here on
  std::optional<Unscored> behind;  // for the steps so far; they include those ahead
};

// Requires advice from a solver that doubts no score, on that state.
MissingScores missing_scores(const Game& game, const Advice& advice, const protocol::State& state);

}  // namespace jouseki::game
