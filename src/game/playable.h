// The opening stage as a game between the two players, solved exactly.
//
// Given an outcome for each variant, a variant is playable when it is even and some play in which
// every decision is optimal ends in it. If either player can force a win, none is.
//
//   solve_opening(rule, Ratings::read(path, rule.board(), margin)).playable
#pragma once

#include <cstdint>
#include <vector>

#include "ratings/ratings.h"
#include "rules/belonging.h"

namespace jouseki::game {

struct SolvedOpening {
  enum class Winner { none, first, second };

  std::uint64_t variants = 0;
  std::uint64_t even = 0;
  // Of all the rule's endings, ascending.
  std::vector<Key> playable;
  // The player who can force a win.
  Winner winner = Winner::none;
  // Those that are on the board after three moves of some optimal play.
  rules::OpeningSet openings;
};

// The cause of an error: some of the rule's variants have no score.
struct Unscored {
  Rule rule;
};

// If some variants are Unscored, the error's message says how many, and shows a few.
SolvedOpening solve_opening(const Rule& rule, const ratings::Ratings& ratings);

}  // namespace jouseki::game
