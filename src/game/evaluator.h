// From scores to what they say about who wins, and how surely.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "game/tree.h"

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

// For Black, if the score may be off by `error`.
inline Range range_of(const Rated& variant, int margin, int error = 0) {
  const std::optional<scores::Score> score = variant.score();
  if (!score) return kUnknown;
  return {static_cast<int>(score->verdict(margin, -error)),
          static_cast<int>(score->verdict(margin, error))};
}

// What someone takes each variant to be worth.
struct Evaluator {
  std::function<Range(const Rated&)> for_black;
  bool all_sure;
};

// Those of the scores.
Evaluator true_evaluator(const Tree& tree, int margin, int error = 0);

// The cause of an error: some of the rule's variants have no score.
struct Unscored {
  Rule rule;
  std::vector<std::string> files;  // those of the scores that score some of the others
  Position after{};                // Only those after it matter,
  std::optional<int> moves{};      // and only those of this length.
};

// A search of the whole tree takes no more variants than these without a score.
inline constexpr std::uint64_t kMaxUnscored = 20'000'000;

// Throws if more than so many are Unscored. The message says how many, and shows a few.
void check_scored(const Tree& tree, std::uint64_t most_unscored = 0);

}  // namespace jouseki::game
