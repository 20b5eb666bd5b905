#include "run/time_limit.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>

namespace jouseki::run {

TimeLimit::TimeLimit(std::optional<double> seconds_left, StopFlag& stop) : stop_(stop) {
  if (!seconds_left) return;
  expired_ = *seconds_left <= 0;
  constexpr double kYears = 1e9;  // More would overflow the clock.
  const std::chrono::duration<double> wait(std::clamp(*seconds_left, 0.0, kYears));
  timer_ = std::jthread([this, wait](const std::stop_token& cancelled) {
    std::mutex own;
    std::unique_lock lock(own);
    std::condition_variable_any().wait_for(lock, cancelled, wait, [] { return false; });
    if (!cancelled.stop_requested()) mark(expired_);
  });
}

void TimeLimit::made_progress() { mark(progressed_); }

void TimeLimit::mark(bool& condition) {
  const std::scoped_lock lock(mutex_);
  condition = true;
  if (expired_ && progressed_) stop_.raise();
}

}  // namespace jouseki::run
