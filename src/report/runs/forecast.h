// --dry-run: what a job would do, and what that would cost.
#pragma once

#include <string_view>

#include "run/job.h"

namespace jouseki::cli {

// The job's folder may be empty, for no folder in particular.
void print_dry_run(const run::JobOptions& job, const run::Planner& planner,
                   std::string_view typed_rule, bool json);

}  // namespace jouseki::cli
