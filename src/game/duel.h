// How often an imperfect player comes out of the opening with a lost position, against an expert.
//
// The expert knows every score. The player knows each with some probability, and otherwise believes
// it with a normal error. Each plays minimax on their own beliefs, and chooses uniformly among the
// steps that they believe best. Every game has a new player, so the games are independent, and the
// seats alternate.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "game/game.h"

namespace jouseki::game {

struct DuelOptions {
  static constexpr double kMaxNoise = 100'000;

  int margin = scores::kDefaultMargin;
  double ability = 0;  // the probability of knowing a score
  double noise = 100;  // the standard deviation of the error
  // So many games make the interval at most 0.02 to either side.
  std::uint64_t games = 2'500;
  std::uint64_t seed = 0;
};

struct DuelResult {
  double lost;  // the share
  double low;   // Wilson's 95% interval
  double high;
  std::optional<Player> winner{};  // If one can force a win, anyone loses half the games.
};

// It uses all threads, and gives the same result on any number. It calls on_games(n) on the
// caller's thread after each n more games. Throws if some variants are Unscored.
DuelResult duel(const Game& game, const DuelOptions& options,
                const std::function<void(std::uint64_t)>& on_games = {});

}  // namespace jouseki::game
