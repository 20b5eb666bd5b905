#include "game/playable.h"

#include <algorithm>
#include <iterator>

#include "game/advice.h"

namespace jouseki::game {

SolvedOpening solve_opening(const Game& game, int margin) {
  check_scored(game);
  Solver solver(game, true_evaluator(game, margin));
  const auto is_even = [&](const scores::Score& score) {
    return score.verdict(margin) == scores::Verdict::even;
  };
  SolvedOpening solved{game.scores().count(game.rule(), is_even),
                       BestPlay(solver, BestPlay::Even::certainly),
                       solver.winner(),
                       {}};
  if (solved.winner) solved.winning_line = best_line(solver, game.machine().start()).steps;
  return solved;
}

Bounds bound_playable(const Game& game, int margin, int error) {
  check_scored(game, kMaxUnscored);
  Solver solver(game, true_evaluator(game, margin, error));
  Bounds bounds{.certain = BestPlay(solver, BestPlay::Even::certainly).variants(),
                .possible = BestPlay(solver, BestPlay::Even::possibly).variants(),
                .doubtful = {}};
  std::ranges::copy_if(bounds.possible, std::back_inserter(bounds.doubtful), [&](Key variant) {
    return !range_of(game.score(variant), margin, error).is_sure();
  });
  return bounds;
}

}  // namespace jouseki::game
