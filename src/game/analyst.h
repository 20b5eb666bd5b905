// One rule's tree and scores, and all that has been worked out from them. It stands between the
// solver and whatever talks to a player, and lives for as long as there may be another question.
#pragma once

#include "game/advice.h"
#include "game/review.h"

namespace jouseki::game {

class Analyst {
 public:
  // The table must outlive it.
  Analyst(const Rule& rule, protocol::OfferSymmetry symmetry, const scores::Table& scores,
          const Trust& trust);
  Analyst(const Analyst&) = delete;

  const Game& game() const { return game_; }
  const protocol::Machine& machine() const { return game_.machine(); }
  const Trust& trust() const { return trust_; }
  Reviewer& reviewer() { return reviewer_; }

  // Unless the scores settle the advice, each range runs from the worst case to the best.
  Advice advise(const protocol::State& state, Lines lines);
  Value value(Key variant, Colour colour) const {
    return Value::of(at_worst_.range(variant, colour), trust_);
  }

  // Call it for each score that the table has gained, or that has replaced another. It forgets only
  // what rested on that position.
  void notice(Key position, bool is_new);
  // Values every step of the game, so that later questions need no search. That takes a few
  // look-ups for each score. It does nothing if any are missing, as the tree may then be vast.
  void value_every_step();

 private:
  Game game_;
  Trust trust_;
  Reviewer reviewer_;
  PointsSolver at_worst_;
  bool counts_on_one_truth_;
};

}  // namespace jouseki::game
