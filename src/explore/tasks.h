// What the engine is asked for the page, and in which order.
#pragma once

#include <vector>

#include "explore/searcher.h"
#include "game/repertoire/repertoire.h"
#include "protocol/record.h"

namespace jouseki::explore {

inline constexpr int kMostDeepenings = 5;

// Each deepening searches four times as long as the one before.
scores::Effort deepened(scores::Effort effort, int times);

// The state in view comes first. Then it is searched again, if it was deepened, and last the
// records are reviewed.
std::vector<Question> questions_of_view(const protocol::Machine& machine, const game::Trust& trust,
                                        const protocol::State& state, int deepenings,
                                        std::vector<protocol::Record> records);

// For the repertoires of both seats.
std::vector<Question> questions_of_repertoires(const protocol::Machine& machine,
                                               const game::Preparation& known,
                                               const game::Style& style);

}  // namespace jouseki::explore
