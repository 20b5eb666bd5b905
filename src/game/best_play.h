// All the play from the start that keeps the game even, and the lines that it takes.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <unordered_map>
#include <vector>

#include "game/solver.h"
#include "rules/belonging.h"

namespace jouseki::game {

class BestPlay {
 public:
  // Where values have ranges, the play may keep to states that are certainly even, or possibly so.
  enum class Even { certainly, possibly };

  // Play that is only possibly even may reach billions of variants that have no score. To give up
  // on those quickly, this is thrown once it has reached kMaxListed of them, if the rule has more
  // than kVastlyUnscored.
  struct TooMany : std::exception {};
  static constexpr std::uint64_t kMaxListed = 1'000'000;
  static constexpr std::uint64_t kVastlyUnscored = 20'000'000;

  // Follows the play for at most `depth` moves. It calls `on_unsettled` at the first of those that
  // the scores leave open, which may throw to be spared the rest of a vast tree.
  BestPlay(Solver& solver, Even even, int depth = kMaxMoves,
           std::function<void()> on_unsettled = {});

  // For how many moves the scores settle which steps keep the game even. That is kMaxMoves if they
  // settle all the play, and -1 if they leave even the value of the start unsure.
  int settled_moves() const { return settled_moves_; }
  bool is_whole() const { return settled_moves_ == kMaxMoves; }

  // The variants that the play ends in, from all the rule's endings. They ascend.
  const std::vector<Key>& variants() const { return variants_; }
  // The positions that are on the board after so many of its moves. They ascend.
  std::vector<Key> positions(int moves) const;
  // The openings that are on the board after three of its moves.
  rules::OpeningSet openings() const { return openings_; }

  // A variant's moves in an order that it takes. Null if it does not end in that variant.
  const Position* line_to(Key variant) const;
  // The moves of a position that the play goes on from, in an order that it takes, or null.
  const Position* line_through(Key position) const;
  // The cells of the stones that it adds to the line, one for each position that they make.
  Bitboard stones_after(const Position& line) const;

 private:
  class Walk;
  struct Fork {
    Position line;
    Bitboard stones{};  // in the canonical position; none where the depth ends the play
  };

  int settled_moves_ = kMaxMoves;
  std::vector<Key> variants_;
  std::vector<Position> lines_;  // one for each of those
  std::unordered_map<Key, Fork> forks_;
  rules::OpeningSet openings_;
};

}  // namespace jouseki::game
