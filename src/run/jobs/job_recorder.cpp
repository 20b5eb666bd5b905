#include "run/jobs/job_recorder.h"

#include <utility>

namespace jouseki::run {

JobRecorder::JobRecorder(const cluster::Team& team, const JobOptions& options, std::string name)
    : team_(team),
      options_(options),
      name_(std::move(name)),
      started_ms_(now_ms()),
      tasks_(team.ranks()) {
  write(false);
}

void JobRecorder::keep_up() {
  constexpr double kIntervalSeconds = 5;
  if (since_write_.seconds() > kIntervalSeconds) write(false);
}

void JobRecorder::write(bool ended) {
  const double dealing = team_.dealing_seconds();
  const double seconds = options_.clock.seconds();
  JobRecord job{options_.invocation, options_.part.count, started_ms_, ended, seconds,
                seconds - dealing};
  for (const cluster::Member& member : team_.members()) {
    job.ranks.push_back({member.host, std::uint64_t(member.threads), member.isa,
                         tasks_[job.ranks.size()], member.busy_seconds});
  }
  record_job(RunFolder(options_.folder), name_, job);
  since_write_.restart();
}

}  // namespace jouseki::run
