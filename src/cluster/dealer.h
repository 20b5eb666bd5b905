// The leader's side of one round of tasks.
//
// No task goes out until every rank that is not silent has made its Work. So if a rank cannot take
// part, its refusal ends the round before anything is done. A silent rank's tasks are dealt again,
// and whichever answer comes first counts.
#pragma once

#include <span>

#include "cluster/roster.h"
#include "cluster/runner.h"

namespace jouseki::cluster {

// `own` runs the leader's share of the tasks. See Team::deal() for how a round ends.
void deal_round(Roster& roster, Runner& own, Clock& clock, StopFlag& stop, const Round& round,
                std::span<const std::uint64_t> tasks);

}  // namespace jouseki::cluster
