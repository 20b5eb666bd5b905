// The course of some repertoires, as the trainer's page reads it. web/trainer/course.d.ts says what
// each key holds.
#pragma once

#include <string>

#include "game/repertoire/repertoire.h"
#include "report/json.h"

namespace jouseki::report {

// The repertoires must have been found for this game, trust and style. The title is such as
// "Taraguchi-10", and `about` has sentences on the scores and the margin. Where scores are missing,
// this adds what that means for the repertoires.
Json course_json(const game::Game& game, const game::Trust& trust, const game::Style& style,
                 const game::Repertoires& repertoires, const std::string& title,
                 const std::string& about);

}  // namespace jouseki::report
