// Guesses the scores of positions, so that the most promising stones are asked about first.
//
// The order of asking decides what a proof costs. An offer of four is won after four questions if
// the right stones come first, and after two hundred if they come last. A guess changes only that
// order, so a bad one costs time and cannot change an answer.
//
// A position that has a score, however shallow, is guessed to have that score. For any other, the
// guesser learns from all the scores that it has seen, in two ways:
//
// - It fits a weight to each pair of stones, by their colours and how they lie to each other, and
//   to each stone by its distance from the edge.
// - Two positions are *alike* if they differ only in one stone of the player who did not move last.
//   Most such stones are far from the play, so a move that wins in one tends to win in the others.
//   The guesser keeps the mean by which the weights have been wrong in each family of like
//   positions.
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

  struct Family {
    float error = 0;  // in all
    float members = 0;
  };

  template <class Visit>
  void for_each_weight(Key position, Visit visit) const;
  float by_weights(Key position) const;
  float squashed(const scores::Entry& entry) const;

  const scores::Table& scores_;
  int edge_;  // the distance from the centre to the edge
  float scale_;
  std::array<std::array<float, kWeights>, kMaxMoves + 1> weights_{};  // by the number of stones
  KeyMap<Family> families_;
};

}  // namespace jouseki::game
