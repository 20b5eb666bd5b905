#include "cluster/clock.h"

#include <algorithm>
#include <cstdint>
#include <thread>
#include <utility>

#include "base/stopwatch.h"

namespace jouseki::cluster {
namespace {

using namespace std::chrono_literals;

class RealClock final : public Clock {
 public:
  double now() const override { return age_.seconds(); }
  void sleep(std::chrono::microseconds length) override { std::this_thread::sleep_for(length); }

 private:
  Stopwatch age_;
};

}  // namespace

Clock& real_clock() {
  static RealClock clock;
  return clock;
}

double AwakeTime::seconds() {
  constexpr double kLongestGap = 0.25;
  const double now = clock_.now();
  seconds_ += std::min(now - std::exchange(last_call_, now), kLongestGap);
  return seconds_;
}

std::chrono::microseconds Backoff::length() const {
  const double waited = clock_.now() - start_;
  const std::chrono::microseconds part(static_cast<std::int64_t>(waited * 1e6 / 8));
  return std::clamp(part, 20us, longest_);
}

}  // namespace jouseki::cluster
