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

// Best play, which is best in points. Where points have ranges, each step is sure of the most, and
// among such steps may give the most.
Line best_line(PointsSolver& solver, protocol::State state);

// A value on both scales.
struct Value {
  Range words;
  Range points;
};

struct Option {
  protocol::Step step;
  Value value;                 // for the player who takes it
  std::optional<Line> then{};  // best play after it, if its value in words is sure
};

// A step that is surely worse than another, in words.
struct Mistake {
  int number;  // among the steps as given, from 1. A `keep` that was left out has the next one's.
  Player player;
  Option taken;
  Option best;
};

struct Advice {
  Player player;  // who decides next, or who holds Black once the opening is over
  Value value;    // for that player
  // Each different stone, declaration, swap, keep and pick, and the best offer. The best is first.
  std::vector<Option> options{};
  std::vector<Mistake> mistakes{};
  // The numbers of the steps that may or may not have been mistakes, ascending.
  std::vector<int> unjudged{};
  // The state before the first step that lacked some score for a sure answer.
  std::optional<protocol::State> unsure_since{};
  Line line;  // from here on

  // Whether its own value in words is sure, and that of each next step.
  bool is_sure() const;
};

// After the steps that the referee has seen. Unless the scores settle the advice, each range runs
// from the worst case to the best.
Advice advise(const Game& game, const Trust& trust, const protocol::Referee& referee);

// One of the decisions that a referee has seen.
struct Choice {
  int number;  // as in a Mistake
  protocol::State before;
  protocol::Step step;
};

// Those in which the player had more than one step to choose from.
std::vector<Choice> choices_made(const Tree& tree, const protocol::Referee& referee);

// The variants without a score that leave some advice unsure.
struct MissingScores {
  std::optional<Unscored> ahead;   // for the values from here on
  std::optional<Unscored> behind;  // for the steps so far; they include those ahead
};

// Requires advice that doubts no score, on that state.
MissingScores missing_scores(const Game& game, const Advice& advice, const protocol::State& state);

}  // namespace jouseki::game
