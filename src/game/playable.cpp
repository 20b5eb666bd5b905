#include "game/playable.h"

#include <algorithm>
#include <iterator>

#include "game/advice.h"

namespace jouseki::game {

SolvedOpening solve_opening(const Tree& tree, int margin) {
  check_scored(tree);
  Solver solver(tree, true_evaluator(tree, margin));
  const auto is_even = [&](scores::Score score) {
    return score.verdict(margin) == scores::Verdict::even;
  };
  SolvedOpening solved{count_scores(tree.rule(), tree.scores(), is_even),
                       BestPlay(solver, BestPlay::Even::certainly),
                       solver.winner(),
                       {}};
  if (solved.winner) solved.winning_line = best_line(solver, tree.machine().start()).steps;
  return solved;
}

Bounds bound_playable(const Tree& tree, int margin, int error) {
  check_scored(tree, kMaxUnscored);
  Solver solver(tree, true_evaluator(tree, margin, error));
  Bounds bounds{.certain = BestPlay(solver, BestPlay::Even::certainly).variants(),
                .possible = BestPlay(solver, BestPlay::Even::possibly).variants(),
                .doubtful = {}};
  std::ranges::copy_if(bounds.possible, std::back_inserter(bounds.doubtful), [&](Key variant) {
    return !range_of(Rated(variant, tree.scores().find(variant)), margin, error).is_sure();
  });
  return bounds;
}

}  // namespace jouseki::game
