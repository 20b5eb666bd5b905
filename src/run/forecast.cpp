#include "run/forecast.h"

#include <tbb/task_arena.h>

#include <cmath>
#include <numbers>

#include "base/stopwatch.h"
#include "run/jobs/time_limit.h"
#include "run/sizes.h"

namespace jouseki::run {
namespace {

constexpr std::uint64_t kMaxSamples = 256;
constexpr double kUsualSeconds = 1;
constexpr double kLongestSeconds = 10;

// What the whole run would cost if it were all like one piece.
struct Projection {
  double seconds;
  double position_bytes;
};

// The chance of meeting a piece is its share of the work, so the mean projection is unbiased.
std::vector<Projection> project(Product& product, StopFlag& stop) {
  TimeLimit limit(kLongestSeconds, stop);
  limit.made_progress();
  std::vector<Projection> projections;
  try {
    for (const Stopwatch spent; projections.size() < kMaxSamples;) {
      // Multiples of the golden ratio are evenly spread, wherever they end.
      const double where =
          std::fmod(static_cast<double>(projections.size() + 1) * std::numbers::phi, 1);
      const Stopwatch clock;
      const Trial trial = product.try_piece(where, stop);
      projections.push_back({clock.seconds() / trial.share, trial.position_bytes / trial.share});
      if (projections.size() > 2 && spent.seconds() > kUsualSeconds) break;
    }
  } catch (const Stopped&) {
    return projections;
  }
  return projections;
}

}  // namespace

Forecast forecast(Product& product, StopFlag& stop) {
  const Plan& plan = product.plan();
  const Estimate estimate = product.estimate();
  std::vector<Projection> projections =
      tbb::task_arena(1).execute([&] { return project(product, stop); });
  // The first piece also pays for the start, such as the filling of tables.
  if (projections.size() > 1) projections.erase(projections.begin());
  Projection mean{projections.empty() ? estimate.seconds : 0, 0};
  for (const Projection& projection : projections) {
    mean.seconds += projection.seconds / static_cast<double>(projections.size());
    mean.position_bytes += projection.position_bytes / static_cast<double>(projections.size());
  }
  const auto bytes = static_cast<std::uint64_t>(
      plan.product == kPositions ? estimated_table_bytes(plan) + mean.position_bytes
                                 : estimate.bytes);
  return {bytes, plan.split ? bytes : 2 * bytes, mean.seconds, projections.size()};
}

}  // namespace jouseki::run
