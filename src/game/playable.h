// Which variants best play can reach.
//
// Given a verdict for each variant, a variant is playable when it is even and some play in which
// every decision is optimal ends in it. If either player can force a win, none is. Where verdicts
// are unsure, there are bounds on that set.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "game/best_play.h"

namespace jouseki::game {

struct SolvedOpening {
  std::uint64_t even;
  BestPlay play;                             // Its variants are the playable ones.
  std::optional<Player> winner;              // who can force a win
  std::vector<protocol::Step> winning_line;  // a whole opening in which they do
};

// Each list is of all the rule's endings, and ascends.
struct Bounds {
  std::vector<Key> certain;   // playable whatever the unsure verdicts are
  std::vector<Key> possible;  // Whatever they are, no other variant is playable.
  std::vector<Key> doubtful;  // the possible ones whose own verdict is unsure
};

// Throws if some variants are Unscored.
SolvedOpening solve_opening(const Game& game, int margin);
// Throws only if more than kMaxUnscored variants are Unscored.
Bounds bound_playable(const Game& game, int margin, int error);

}  // namespace jouseki::game
