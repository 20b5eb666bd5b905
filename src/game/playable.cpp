#include "game/playable.h"

#include <algorithm>
#include <iterator>

namespace jouseki::game {

SolvedOpening solve_opening(const Game& game, const Trust& trust, int depth,
                            IfUnscored if_unscored) {
  Solver solver(game, in_words(game, trust));
  const auto on_unsettled = [&] {
    if (if_unscored == IfUnscored::refuse) check_scored(game);
  };
  return {solver.range(game.tree().root(), Player::first),
          BestPlay(solver, BestPlay::Even::certainly, depth, on_unsettled)};
}

std::optional<std::uint64_t> count_even(const Game& game, const Trust& trust) {
  if (game.unscored() > 0) return {};
  bool all_sure = true;
  const std::uint64_t even = game.scores().count(game.rule(), [&](const scores::Score& score) {
    const Range range = trust.in_words(score);
    all_sure = all_sure && range.is_sure();
    return range.is_even();
  });
  return all_sure ? std::optional(even) : std::nullopt;
}

Bounds bound_playable(const Game& game, const Trust& trust) {
  const Evaluator evaluator = in_words(game, trust);
  if (evaluator.ranges == Evaluator::Ranges::one_truth) {
    const BestPlay play = solve_opening(game, trust).play;
    if (play.is_whole()) return {play.variants(), play.variants(), {}};
  }
  Solver solver(game, evaluator.at_worst());
  Bounds bounds{BestPlay(solver, BestPlay::Even::certainly).variants(), {}, {}};
  try {
    bounds.possible = BestPlay(solver, BestPlay::Even::possibly).variants();
  } catch (const BestPlay::TooMany&) {
    bounds.is_listed = false;
  }
  std::ranges::copy_if(bounds.possible, std::back_inserter(bounds.doubtful),
                       [&](Key variant) { return !trust.in_words(game.score(variant)).is_sure(); });
  return bounds;
}

}  // namespace jouseki::game
