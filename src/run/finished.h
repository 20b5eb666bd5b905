// Whether a finished run's folder still holds what the run made.
//
// The functions here take a result that was opened with its segments unchecked.
#pragma once

#include <string>
#include <vector>

#include "result/reader.h"
#include "run/planner.h"

namespace jouseki::run {

// Requires a split result. Throws Error if its copy of the plan is damaged.
Plan plan_within(const result::Reader& result);

// How closely `status` and `resume` check a result file, and the segments of a plan. Both go by the
// size.
CheckLevel check_level_of(const result::Reader& result);
CheckLevel check_level_of(const Plan& plan);

// Throws Error if the file is damaged, or is not the result of the plan beside it.
void check_result_file(const result::Reader& result, CheckLevel level, const Planner& planner);
// The message of an error in a run's result file, followed by the remedy.
std::string with_remedy(const Error& damage, const Plan& plan);

// A message for each segment that is missing, damaged or another run's. Requires a split result.
std::vector<std::string> damaged_segments(const result::Reader& result, CheckLevel level);

}  // namespace jouseki::run
