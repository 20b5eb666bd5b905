// Which variants best play can reach.
//
// Given a verdict for each variant, a variant is playable when it is even and some play in which
// every decision is optimal ends in it. If either player can force a win, none is. Most verdicts do
// not matter to that. Where some that do are unsure, there are bounds on the set.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "game/best_play.h"

namespace jouseki::game {

struct SolvedOpening {
  // Who can force a win. Nobody can if the value is even, and otherwise that may not be known.
  std::optional<Player> winner() const { return winner_of(value); }

  Range value;    // of the start, in words, for the first player
  BestPlay play;  // If it is whole, its variants are the playable ones.
};

// What to do where scores that are missing leave the play open.
enum class IfUnscored { go_on, refuse };

// Follows best play for at most `depth` moves, and as far as the scores settle it. It refuses as
// check_scored() does.
SolvedOpening solve_opening(const Game& game, const Trust& trust, int depth = kMaxMoves,
                            IfUnscored if_unscored = IfUnscored::go_on);

// The number of even variants. Nothing unless every variant has a sure verdict.
std::optional<std::uint64_t> count_even(const Game& game, const Trust& trust);

// Each list is of all the rule's endings, and ascends.
struct Bounds {
  std::vector<Key> certain;   // playable whatever the unsure verdicts are
  std::vector<Key> possible;  // Whatever they are, no other variant is playable.
  std::vector<Key> doubtful;  // the possible ones whose own verdict is unsure
  bool is_listed =
      true;  // If not, the possible variants are too many, and both those lists are empty.
};

Bounds bound_playable(const Game& game, const Trust& trust);

}  // namespace jouseki::game
