// The time by which ranks wait for each other. A test supplies a clock of its own.
#pragma once

#include <chrono>

namespace jouseki::cluster {

class Clock {
 public:
  virtual ~Clock() = default;

  // Seconds since some fixed moment. It never goes back.
  virtual double now() const = 0;
  virtual void sleep(std::chrono::microseconds length) = 0;
};

Clock& real_clock();

// Counts the seconds in which this process was running. A suspended process receives nothing, and
// must not conclude from that that other ranks were silent. The owner calls seconds() often, so a
// long gap between two calls is taken for a suspension, and only a little of it counts.
class AwakeTime {
 public:
  explicit AwakeTime(const Clock& clock) : clock_(clock), last_call_(clock.now()) {}

  double seconds();

 private:
  const Clock& clock_;
  double last_call_;
  double seconds_ = 0;
};

// How long to sleep before polling for a message again: a small part of the wait so far.
class Backoff {
 public:
  Backoff(Clock& clock, std::chrono::microseconds longest)
      : clock_(clock), longest_(longest), start_(clock.now()) {}

  std::chrono::microseconds length() const;
  void sleep() const { clock_.sleep(length()); }
  void restart() { start_ = clock_.now(); }

 private:
  Clock& clock_;
  std::chrono::microseconds longest_;
  double start_;
};

}  // namespace jouseki::cluster
