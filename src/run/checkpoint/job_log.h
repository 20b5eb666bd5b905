// The record of every job that has worked on a run. It stays when the run is finished, and holds
// the hosts and times that the result must not.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "run/checkpoint/folder.h"

namespace jouseki::run {

// What one rank of a job did.
struct RankShare {
  std::string host;
  std::uint64_t threads = 0;
  std::string isa;
  std::uint64_t tasks = 0;  // that it was the first to compute
  double busy_seconds = 0;
};

// How a job was started.
struct Invocation {
  std::string command;   // such as "resume"
  std::string line;      // all of it
  std::string launcher;  // what to type before a command to start another job like it
};

struct JobRecord {
  Invocation invocation;
  std::uint64_t parts = 1;
  std::uint64_t started_ms = 0;            // since 1970
  bool ended = false;                      // It is false while the job runs, or if it was killed.
  double seconds = 0;                      // so far
  std::optional<double> serial_seconds{};  // in which only one rank could work
  std::vector<RankShare> ranks{};
};

// A name that no other job has.
std::string new_job_name();

// Only `status` needs the log, so neither throws. A record that is damaged is left out, with a
// warning.
void record_job(const RunFolder& folder, const std::string& name, const JobRecord& job);
// In the order in which they started.
std::vector<JobRecord> jobs_of(const RunFolder& folder);

}  // namespace jouseki::run
