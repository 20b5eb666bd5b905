#include "game/evaluator.h"

namespace jouseki::game {
namespace {

template <Range (Trust::*kRead)(const std::optional<scores::Score>&) const>
Evaluator by_scores(const Game& game, const Trust& trust) {
  using enum Evaluator::Ranges;
  Evaluator::Ranges ranges = game.unscored() > 0 || trust.enough ? one_truth : worst_case;
  if (game.unscored() == 0 && trust.error == 0) ranges = sure;
  return {[&game, trust](Key variant, StoneNumber) { return (trust.*kRead)(game.score(variant)); },
          ranges, std::bind_front(&Game::prefetch, &game)};
}

}  // namespace

Evaluator in_words(const Game& game, const Trust& trust) {
  return by_scores<&Trust::in_words>(game, trust);
}

Evaluator in_points(const Game& game, const Trust& trust) {
  return by_scores<&Trust::in_points>(game, trust);
}

}  // namespace jouseki::game
