// Lines of steps as the page names them. The page keeps its place as a transcript, and so each step
// of a review comes with the transcripts before and after it.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "game/review.h"
#include "report/game/terms.h"

namespace jouseki::explore {

// A sentence on the first step that the rule does not allow, if there is one.
std::optional<std::string> why_illegal(const protocol::Replay& replay);
// Throws InputError if the text is no steps, or if the rule does not allow them.
protocol::Record read_record(const protocol::Machine& machine, const std::string& steps,
                             bool notes_swaps);
// Places as many of some stones as the rule allows, with the best swaps and declarations in
// between.
protocol::Record line_through(game::PointsSolver& solver, const std::string& stones);

// A transcript of the state that the replay ends in. It takes a missing swap as a `keep`, and has
// only the pick of a missing offer.
std::string transcript_of(const protocol::Replay& replay);
// The same for the reading of a record in which the players chose best.
std::string end_of(const game::Review& review);
// The transcripts that end in a step which the record lacks.
std::set<std::string> assumed_steps(const protocol::Replay& replay);

// It leaves out the steps that were `assumed`.
report::Json review_json(const game::Review& review, const std::set<std::string>& assumed);

// As the reports have it, and with the points as text.
report::Json shown_value(const game::Value& value);

}  // namespace jouseki::explore
