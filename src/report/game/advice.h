// Advice on an opening, after the steps that a referee has seen.
#pragma once

#include <string>

#include "game/advice.h"
#include "report/game/terms.h"

namespace jouseki::report {

Json advice_json(const game::Advice& advice, const protocol::Referee& referee, const Terms& terms);
// The board, the mistakes so far, the next steps and how best play goes on.
std::string advice_text(const game::Advice& advice, const protocol::Referee& referee,
                        const Terms& terms, const std::string& typed_rule);

}  // namespace jouseki::report
