// All the play from the start that keeps the game even, and the lines that it takes.
#pragma once

#include <unordered_map>
#include <vector>

#include "game/solver.h"
#include "rules/belonging.h"

namespace jouseki::game {

class BestPlay {
 public:
  // Where values have ranges, the play may keep to states that are certainly even, or possibly so.
  enum class Even { certainly, possibly };

  BestPlay(Solver& solver, Even even);

  // The variants that the play ends in, from all the rule's endings. They ascend.
  const std::vector<Key>& variants() const { return variants_; }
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
    Bitboard stones{};  // in the canonical position
  };

  std::vector<Key> variants_;
  std::vector<Position> lines_;  // one for each of those
  std::unordered_map<Key, Fork> forks_;
  rules::OpeningSet openings_;
};

}  // namespace jouseki::game
