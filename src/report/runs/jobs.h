// A run's log of jobs, for people and for scripts.
#pragma once

#include <string>
#include <vector>

#include "report/json.h"
#include "run/checkpoint/job_log.h"

namespace jouseki::report {

Json jobs_as_json(const std::vector<run::JobRecord>& jobs);
// The latest jobs, and the ranks of the last. Empty if there is no job.
std::string jobs_as_tables(const std::vector<run::JobRecord>& jobs);

}  // namespace jouseki::report
