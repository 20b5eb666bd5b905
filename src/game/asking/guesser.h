// Guesses the scores of positions, so that the most promising stones are asked about first.
//
// The order of asking decides what a proof costs. An offer of four is won after four questions if
// the right stones come first, and after two hundred if they come last. A guess changes only that
// order, so a bad one costs time and cannot change an answer.
//
// A position that has a score, however shallow, is guessed to have that score. Any other is guessed
// by a linear model, which is fitted to all the scores so far. It has a weight for each pair of
// stones, by their colours and how they lie to each other, and for each stone by its distance from
// the edge. So what has won in like positions comes first.
#pragma once

#include <array>

#include "game/tree.h"
#include "scores/table.h"

namespace jouseki::game {

class Guesser {
 public:
  // It starts from the table's scores. The table must outlive it.
  Guesser(const scores::Table& scores, Board board, int margin);

  void learn(const scores::Entry& entry);
  // A guess is for the player who moved last. It runs from -1 to 1, and is near 0 if even.
  float guess(Key position) const;

 private:
  static constexpr int kFar = 7;  // Greater distances count as this one.
  static constexpr int kPairs = 3 * (kFar + 1) * (kFar + 1);
  static constexpr int kWeights = kPairs + 2 * (kFar + 1) + 1;

  template <class Visit>
  void for_each_weight(Key position, Visit visit) const;
  float by_weights(Key position) const;
  float squashed(const scores::Entry& entry) const;

  const scores::Table& scores_;
  int edge_;  // the distance from the centre to the edge
  float scale_;
  std::array<std::array<float, kWeights>, kMaxMoves + 1> weights_{};  // by the number of stones
};

}  // namespace jouseki::game
