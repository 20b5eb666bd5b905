// From scores to what they say about who wins, and how surely.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/game.h"

namespace jouseki::game {

// The values that something may have for one player: 1 is a win, 0 is even and -1 is a loss.
struct Range {
  int low;
  int high;

  bool is_sure() const { return low == high; }
  bool is_even() const { return low == 0 && high == 0; }
  bool may_be_even() const { return low <= 0 && high >= 0; }

  // For the other player.
  Range operator-() const { return {-high, -low}; }
  // For a player who may choose between the two.
  friend Range better_of(Range a, Range b) {
    return {std::max(a.low, b.low), std::max(a.high, b.high)};
  }
  friend bool operator==(Range, Range) = default;
};

inline constexpr Range kLoss = {-1, -1};
inline constexpr Range kUnknown = {-1, 1};

// Turns a range for Black into one for `colour`, or back.
inline Range seen_by(Colour colour, Range range) {
  return colour == Colour::black ? range : -range;
}

// "win", "even" or "loss".
std::string_view name_of_value(int value);
// Such as "even" or "even to win".
std::string to_string(Range range);

// The range for Black of a variant whose score may be missing, or off by `error`.
inline Range range_of(const std::optional<scores::Score>& score, int margin, int error = 0) {
  if (!score) return kUnknown;
  return {static_cast<int>(score->verdict(margin, -error)),
          static_cast<int>(score->verdict(margin, error))};
}

// Says what someone takes each variant to be worth. A solver asks it at the leaves of the tree.
struct Evaluator {
  std::function<Range(Key variant, StoneNumber last_stone)> for_black;
  bool all_sure;  // whether each range that it gives is a single value
  // It hears of stones that it may soon be asked about, and can start to fetch what it will need.
  std::function<void(std::span<const Stone>)> prefetch;
};

// The evaluator that goes by the game's scores. The game must outlive it.
Evaluator true_evaluator(const Game& game, int margin, int error = 0);

}  // namespace jouseki::game
