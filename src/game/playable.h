// Which variants best play can reach.
//
// Given an outcome for each variant, a variant is playable when it is even and some play in which
// every decision is optimal ends in it. If either player can force a win, none is. Where outcomes
// are unsure, there are bounds on that set.
#pragma once

#include <cstdint>
#include <vector>

#include "game/verdicts.h"
#include "protocol/machine.h"
#include "rules/belonging.h"

namespace jouseki::game {

// Each list of keys is of all the rule's endings, and ascends.

struct SolvedOpening {
  enum class Winner { none, first, second };

  std::uint64_t even = 0;
  std::vector<Key> playable;
  // The player who can force a win.
  Winner winner = Winner::none;
  // Those that are on the board after three moves of some optimal play.
  rules::OpeningSet openings;
};

struct Bounds {
  std::vector<Key> certain;   // playable whatever the unsure outcomes are
  std::vector<Key> possible;  // Whatever they are, no other variant is playable.
  std::vector<Key> doubtful;  // the possible ones whose own outcome is unsure
};

// The cause of an error: some of the rule's variants have no score.
struct Unscored {
  Rule rule;
};

// The solver visits every variant, so it takes no more than these without a score.
inline constexpr std::uint64_t kMaxUnscored = 20'000'000;

std::uint64_t count_unscored(const Rule& rule, const ratings::Ratings& ratings);

// If some variants are Unscored, the error's message says how many, and shows a few.
SolvedOpening solve_opening(const Rule& rule, protocol::Sameness sameness,
                            const ratings::Ratings& ratings, int margin);
// The same error is thrown only if more than kMaxUnscored are.
Bounds bound_playable(const Rule& rule, protocol::Sameness sameness, const Verdicts& verdicts);

}  // namespace jouseki::game
