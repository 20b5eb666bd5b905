// The figures that describe one rule's best play, as far as the scores settle them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "game/playable.h"

namespace jouseki::game {

// The positions that are on the board after so many moves of even play.
struct Depth {
  std::uint64_t positions = 0;
  std::map<int, std::uint64_t> by_gap{};  // without the gaps that none has
};

struct Findings {
  Rule rule;
  std::uint64_t unscored;
  std::optional<std::uint64_t> even;
  SolvedOpening solved;
  Range points;                              // of the start, for the first player
  std::vector<protocol::Step> winning_line;  // a whole opening, if a player can force a win
  std::vector<std::optional<Depth>> depths;  // from one move to the last that was asked for
  std::optional<Bounds> bounds{};

  // Each of these is nothing if it is not settled.
  std::optional<std::uint64_t> playable() const;
  std::optional<rules::OpeningSet> openings() const;
  // Whether all that was asked for is settled.
  bool is_settled() const;
};

// `trust` is for the points, and `trust_of_play` for all the rest.
Findings examine(const Game& game, const Trust& trust, const Trust& trust_of_play, int depth,
                 IfUnscored if_unscored = IfUnscored::go_on);

}  // namespace jouseki::game
