#include "game/evaluator.h"

#include <fmt/format.h>

#include <array>

namespace jouseki::game {

std::string_view name_of_value(int value) {
  constexpr std::array kNames = {"loss", "even", "win"};
  return kNames[value + 1];
}

std::string to_string(Range range) {
  if (range.is_sure()) return std::string(name_of_value(range.low));
  return fmt::format("{} to {}", name_of_value(range.low), name_of_value(range.high));
}

Evaluator true_evaluator(const Game& game, int margin, int error) {
  return {[&game, margin, error](Key variant, StoneNumber) {
            return range_of(game.score(variant), margin, error);
          },
          error == 0 && game.unscored() == 0, std::bind_front(&Game::prefetch, &game)};
}

}  // namespace jouseki::game
