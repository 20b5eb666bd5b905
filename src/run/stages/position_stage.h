// The stage that stores every variant.
//
// A task is a run of bands, and its shard holds their chunks exactly as the result will. So the
// assembly copies bytes, and compresses nothing again.
#pragma once

#include <memory>
#include <vector>

#include "run/stages/stage.h"

namespace jouseki::run {

std::unique_ptr<RowStage> make_position_stage(const Plan& plan,
                                              const std::vector<rows::RowIndex>& indexes);

}  // namespace jouseki::run
