// Draws variants that match a pattern, each with the same chance, however rare they are in their
// endings. docs/proofs.md has the argument.
//
// A box is the positions of one ending that have some given stones and lie in one window. The boxes
// hold only positions that match, and at least one image of every variant that does. An attempt
// takes one position from all the boxes. It is accepted with the chance 1 / n, where n is how many
// times the images of that position occur in the boxes.
//
// People publish their seeds, so neither the boxes nor their order can change.
#pragma once

#include <vector>

#include "base/random.h"
#include "count/completions.h"
#include "count/pattern.h"

namespace jouseki::rows {

class MatchSampler {
 public:
  // Adds an ending's matches to those that may be drawn. Given some stones to `hold`, it adds only
  // the matches that have an image of those. Requires endings that differ in length.
  void add(const Ending& ending, const counting::Pattern& pattern,
           const Position& hold = Position());

  // The size of all the boxes, which is 0 if nothing matches. A draw takes this many attempts,
  // divided by the number of matches.
  std::uint64_t positions() const { return boxes_.empty() ? 0 : boxes_.back().last; }
  // Requires positions() > 0.
  Key draw(SplitMix64& random) const;

 private:
  // The positions of all the boxes are numbered from 0, and a box has those in [first, last).
  struct Box {
    counting::Completions completions;
    counting::Points window;
    std::uint64_t first;
    std::uint64_t last;
  };

  std::uint64_t occurrences(const Position& position) const;

  std::vector<Box> boxes_;
};

}  // namespace jouseki::rows
