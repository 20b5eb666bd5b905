// A job is one process, or one mpirun, working on a run: from wherever the run stands, to its
// result or to a stop.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "base/stopwatch.h"
#include "cluster/team.h"
#include "run/checkpoint/job_log.h"
#include "run/planner.h"

namespace jouseki::run {

// One of several jobs that divide a run's tasks and have no MPI between them.
struct Part {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};

struct JobOptions {
  std::filesystem::path folder;
  Request request;
  Part part;
  std::optional<double> time_limit;  // seconds on the clock below
  Stopwatch clock;
  Invocation invocation;
};

// For the leader. Returns whether the run has its whole result; a part returns when it has done its
// tasks. Throws Stopped on a signal or at the time limit.
bool lead_job(cluster::Team& team, const JobOptions& options, const Planner& planner);

}  // namespace jouseki::run
