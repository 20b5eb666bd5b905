// What each answer depends on, as claims for a prover.
//
// Each function asks the supply's oracle for scores until its table settles the answer in words.
// Each throws whatever the oracle throws, and the table then keeps the scores that have come.
#pragma once

#include <functional>
#include <span>

#include "game/asking/prover.h"
#include "game/review.h"

namespace jouseki::game {

// For solve_opening() to that depth, under each of some rules on one board.
void ask_for_best_play(std::span<const Rule> rules, protocol::OfferSymmetry symmetry, int depth,
                       const Supply& supply);

// For advice on a state, and for the value of each stone that its player may place, offer or pick,
// at once or after a keep.
void ask_for_every_stone(const protocol::Machine& machine, const protocol::State& state,
                         const Supply& supply);

// For the review of one game, and for advice on the state that it leaves off in. The last steps
// need the fewest scores, so it takes those first, and calls `show` as soon as each is judged.
void ask_for_review(const protocol::Machine& machine, const protocol::Record& record,
                    const Supply& supply, const std::function<void(const Judgement&)>& show);

// For the reviews of many games.
void ask_for_reviews(const protocol::Machine& machine, std::span<const protocol::Record> records,
                     const Supply& supply);

}  // namespace jouseki::game
