// The review of one game.
#pragma once

#include <string>

#include "game/review.h"
#include "import/recorded_game.h"
#include "report/game/terms.h"

namespace jouseki::report {

struct ReviewedGame {
  const importing::RecordedGame& game;
  game::Review review;

  Board board() const { return review.replay.state.position.board(); }
  // Such as "D4 Kagetsu". It is empty if the first three moves have no name.
  std::string opening() const;
  // The name of the player who took a step, if the record shows that. Otherwise it is empty.
  const std::string& name_of_maker(const game::Judgement& judgement) const;

  // A line with the players and the opening, if any of them is known.
  std::string heading() const;
  // Sentences on each mistake, on the steps that were not judged, and on what was assumed. The
  // table has every step.
  std::string to_text(bool with_table) const;
  Json to_json() const;
};

// Sentences on what the record lacks. It is empty if that is nothing.
std::string assumptions_of(const game::Review& review);
// Such as "3. i9", "swap" or "5. pick g9 (if picked)". The number is the move's.
std::string numbered_step(const protocol::Decision& decision);
// What was better than a step, such as "h6". It is empty if nothing surely was.
std::string better_text(const game::Judgement& judgement);
// Such as "150" or "at least 62".
std::string loss_text(game::Range loss);
// A sentence, such as "'3. i9' was a mistake ...". The name is its player's, or empty.
std::string judgement_text(const game::Judgement& judgement, const std::string& name = "");
Json judgement_json(const game::Judgement& judgement, const std::string& name);

}  // namespace jouseki::report
