// Advice for people.
#pragma once

#include <string>

#include "game/advice.h"

namespace jouseki::cli {

// The board, the mistakes so far, the next steps and how best play goes on. It ends in a newline.
std::string to_text(const game::Advice& advice, const protocol::Referee& referee);

// The steps so far and then those of best play, as one transcript.
std::string whole_line(const game::Advice& advice, const protocol::Referee& referee);

}  // namespace jouseki::cli
