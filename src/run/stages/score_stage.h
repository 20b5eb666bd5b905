// The stage that has an engine score every variant.
//
// A task is a run of rows, and its shard holds only their scores. Positions cost nothing beside an
// engine's time, so the assembly walks them again.
#pragma once

#include <memory>
#include <vector>

#include "run/stages/stage.h"

namespace jouseki::run {

// Its engines, one for each thread at most, last until it is destroyed.
std::unique_ptr<RowStage> make_score_stage(const Plan& plan,
                                           const std::vector<rows::RowIndex>& indexes);

}  // namespace jouseki::run
