// What all the questions for a prover have in common.
#pragma once

#include <functional>
#include <span>
#include <utility>

#include "game/asking/prover.h"
#include "game/visited.h"

namespace jouseki::game {

// `ask` gives claims to a prover, and runs it. Where an error was trusted and a deeper score lay
// outside it, the claims that rested on the old score are proved again.
inline void prove(std::span<const Rule> rules, protocol::OfferSymmetry symmetry,
                  const Supply& supply, const std::function<void(Prover&)>& ask) {
  Guesser guesser(supply.scores, rules.front().board(), supply.trust.margin);
  for (bool again = true; std::exchange(again, false);) {
    for (const Rule& rule : rules) {
      const Game game(rule, symmetry, supply.scores);
      Prover prover(game, supply, guesser);
      ask(prover);
      again = again || prover.was_misled();
    }
  }
}

}  // namespace jouseki::game
