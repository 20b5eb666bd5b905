#include "run/jobs/time_limit.h"

#include <algorithm>
#include <chrono>

namespace jouseki::run {

TimeLimit::TimeLimit(std::optional<double> seconds_left, StopFlag& stop) : stop_(stop) {
  if (!seconds_left) return;
  expired_ = *seconds_left <= 0;
  if (expired_) return;
  constexpr double kYears = 1e9;  // More would overflow the clock.
  timer_.emplace(std::chrono::duration<double>(std::clamp(*seconds_left, 0.001, kYears)),
                 [this] { mark(expired_); });
}

void TimeLimit::made_progress() { mark(progressed_); }

void TimeLimit::mark(bool& condition) {
  const std::scoped_lock lock(mutex_);
  condition = true;
  if (expired_ && progressed_) stop_.raise();
}

}  // namespace jouseki::run
