#include "run/forecast.h"

#include <tbb/task_arena.h>

#include <cmath>
#include <numbers>

#include "base/stopwatch.h"
#include "run/planner.h"
#include "run/slices.h"
#include "run/time_limit.h"

namespace jouseki::run {
namespace {

constexpr std::uint64_t kMaxSamples = 256;
constexpr double kUsualSeconds = 1;
constexpr double kLongestSeconds = 10;

// What the whole would cost, were it all like one sample.
struct Estimate {
  double seconds;
  double position_bytes;
};

// A piece is met as often as its share of the work says, so the mean of the estimates is unbiased.
std::vector<Estimate> trial(const Plan& plan, const SelectedRows& selected) {
  StopFlag stop;
  const std::unique_ptr<Stage> stage = make_stage(plan, selected);
  TimeLimit limit(kLongestSeconds, stop);
  limit.made_progress();
  std::vector<Estimate> estimates;
  try {
    for (const Stopwatch spent; estimates.size() < kMaxSamples;) {
      // Multiples of the golden ratio are evenly spread, wherever they end.
      const double where =
          std::fmod(static_cast<double>(estimates.size() + 1) * std::numbers::phi, 1);
      const Stopwatch clock;
      const Sample sample = stage->sample(where, stop);
      estimates.push_back({clock.seconds() / sample.share, sample.position_bytes / sample.share});
      if (estimates.size() > 2 && spent.seconds() > kUsualSeconds) break;
    }
  } catch (const Stopped&) {
    return estimates;
  }
  return estimates;
}

}  // namespace

Forecast forecast(const Plan& plan, const SelectedRows& selected) {
  std::vector<Estimate> estimates =
      tbb::task_arena(1).execute([&] { return trial(plan, selected); });
  // The first also pays for filling tables, or for starting the engine.
  if (estimates.size() > 1) estimates.erase(estimates.begin());
  Estimate mean{estimates.empty() ? estimated_engine_seconds(plan) : 0, 0};
  for (const Estimate& estimate : estimates) {
    mean.seconds += estimate.seconds / static_cast<double>(estimates.size());
    mean.position_bytes += estimate.position_bytes / static_cast<double>(estimates.size());
  }
  const auto bytes = static_cast<std::uint64_t>(
      plan.product == Product::positions ? estimated_table_bytes(plan) + mean.position_bytes
                                         : estimated_bytes(plan));
  return {bytes, plan.split ? bytes : 2 * bytes, mean.seconds, estimates.size()};
}

}  // namespace jouseki::run
