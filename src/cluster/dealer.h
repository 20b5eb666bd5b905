// The leader's side of one round of tasks.
//
// No task goes out until every rank that answers has made its Work, so a rank that cannot take part
// refuses the round before anything is done. A silent rank's tasks are dealt again, and whichever
// answer comes first counts.
#pragma once

#include <span>

#include "cluster/roster.h"
#include "cluster/runner.h"

namespace jouseki::cluster {

// Team::deal() says what it returns and throws.
void deal_round(Roster& roster, Runner& own, StopFlag& stop, const Round& round,
                std::span<const std::uint64_t> tasks);

}  // namespace jouseki::cluster
