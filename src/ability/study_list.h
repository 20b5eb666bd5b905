// What to study next: the unknown variants that branch from positions that a person already has.
//
// Those are one move away if there are any such. Otherwise they are two moves away, and so on back
// to the empty board. An expert has the positions on the way to the variants of their rule.
// Where only playable variants count, so do only the positions and the moves of best play.
#pragma once

#include <cstdint>
#include <vector>

#include "ability/knowledge.h"
#include "board/openings.h"

namespace jouseki::ability {

// A position that the person has, and what they lack after it.
struct Branch {
  Position line;                     // in a legal order, and as diagrams show its opening
  const Opening* opening = nullptr;  // that the line starts with
  int moves_left = 1;
  // The variants after it. These are whole counts only if one move is left.
  std::uint64_t known = 0;
  std::uint64_t unknown = 0;
  // Lines to a few of the unknown ones: those that stay closest to the stones.
  std::vector<Position> examples;
};

struct StudyList {
  static constexpr std::size_t kMaxBranches = 12;
  static constexpr std::size_t kMaxExamples = 8;
  // The most memory that the search takes for each: a set and a list, both while they grow.
  static constexpr double kBytesPerVariant = 56;

  std::vector<Key> variants;  // ascending
  // False if the search stopped at its limit.
  bool complete = true;
  // The best places to start: where they have already learned the most.
  std::vector<Branch> branches;
};

// Stops at about `limit` variants of each ending. Requires knowledge for the theory's rule.
StudyList what_to_study(const Theory& theory, const Knowledge& knowledge, std::uint64_t limit);

}  // namespace jouseki::ability
