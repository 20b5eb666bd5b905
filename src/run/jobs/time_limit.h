// Raises a stop flag when time is up, but not before the job has finished one task. So every job
// gains something, and a loop of jobs ends however short each one is.
#pragma once

#include <mutex>
#include <optional>

#include "base/stop.h"
#include "base/ticker.h"

namespace jouseki::run {

class TimeLimit {
 public:
  TimeLimit(std::optional<double> seconds_left, StopFlag& stop);

  // Call it when a task is finished.
  void made_progress();

 private:
  void mark(bool& condition);

  StopFlag& stop_;
  std::mutex mutex_;
  bool expired_ = false;
  bool progressed_ = false;
  std::optional<Ticker> timer_;
};

}  // namespace jouseki::run
