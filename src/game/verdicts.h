// From scores to what they say about who wins, and how surely.
#pragma once

#include <algorithm>
#include <optional>

#include "ratings/ratings.h"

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

struct Verdicts {
  const ratings::Ratings& ratings;
  int margin = ratings::kDefaultMargin;
  int error = 0;  // how far a score may be from the truth

  // For Black.
  Range of(Key variant) const {
    const std::optional<ratings::Score> score = ratings.find(variant);
    if (!score) return kUnknown;
    return {static_cast<int>(score->outcome(margin, -error)),
            static_cast<int>(score->outcome(margin, error))};
  }
};

}  // namespace jouseki::game
