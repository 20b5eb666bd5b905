// Positions in which the rules leave the side to move no choice.
//
// Engines answer these without a search. Some then print no score, and some print 0, so we work
// them out ourselves.
#pragma once

#include <span>

#include "jouseki/position.h"
#include "scores/ruleset.h"

namespace jouseki::engine {

struct Forced {
  enum class Kind {
    nothing,
    win,    // The side to move can make five.
    block,  // It must stop the opponent's five.
    loss,   // It cannot, as there are two, or as the point is forbidden to Black.
  };

  Kind kind = Kind::nothing;
  Point block = 0;

  friend bool operator==(Forced, Forced) = default;
};

// The moves may go on past an opening. Requires that nobody has made five.
Forced what_is_forced(Board board, std::span<const Point> moves, scores::Ruleset ruleset);

}  // namespace jouseki::engine
