// Keeps a running job's record in the log. It is rewritten now and then, so a job that is killed
// loses only its last seconds.
#pragma once

#include <string>
#include <vector>

#include "run/jobs/job.h"

namespace jouseki::run {

class JobRecorder {
 public:
  JobRecorder(const cluster::Team& team, const JobOptions& options, std::string name);
  JobRecorder(const JobRecorder&) = delete;
  JobRecorder& operator=(const JobRecorder&) = delete;
  // Records that the job has ended.
  ~JobRecorder() { write(true); }

  void count_task(int rank) { ++tasks_[rank]; }
  // Call it as often as you like.
  void keep_up();

 private:
  void write(bool ended);

  const cluster::Team& team_;
  const JobOptions& options_;
  std::string name_;
  std::uint64_t started_ms_;
  std::vector<std::uint64_t> tasks_;  // of each rank
  Stopwatch since_write_;
};

}  // namespace jouseki::run
