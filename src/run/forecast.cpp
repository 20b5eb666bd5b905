#include "run/forecast.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>

#include "base/stopwatch.h"
#include "rows/prefix_table.h"
#include "run/jobs/time_limit.h"
#include "run/sizes.h"
#include "run/storage_trial.h"

namespace jouseki::run {
namespace {

constexpr std::uint64_t kMaxSamples = 256;
constexpr double kUsualSeconds = 1;
constexpr double kLongestSeconds = 10;
constexpr double kStoredBytes = 32e6;  // enough to time a disk

// What the whole run would cost if it were all like one piece.
struct Projection {
  double seconds;
  double position_bytes;
};

struct Sample {
  std::vector<Projection> projections;
  std::vector<Bytes> chunks;  // of the first pieces
  double chunk_bytes = 0;
};

// With their entries in HDF5's index.
double stored_bytes(const std::vector<Bytes>& chunks) {
  constexpr double kIndexBytes = 15;
  double bytes = 0;
  for (const Bytes& chunk : chunks) bytes += static_cast<double>(chunk.size()) + kIndexBytes;
  return bytes;
}

// The chance of meeting a piece is its share of the work, so the mean projection is unbiased.
Sample take_sample(Product& product, StopFlag& stop) {
  TimeLimit limit(kLongestSeconds, stop);
  limit.made_progress();
  Sample sample;
  std::vector<Projection>& projections = sample.projections;
  try {
    for (const Stopwatch spent; projections.size() < kMaxSamples;) {
      // Multiples of the golden ratio are evenly spread, wherever they end.
      const double where =
          std::fmod(static_cast<double>(projections.size() + 1) * std::numbers::phi, 1);
      const Stopwatch clock;
      Trial trial = product.try_piece(where, stop);
      const double bytes = stored_bytes(trial.chunks);
      projections.push_back({clock.seconds() / trial.share, bytes / trial.share});
      if (sample.chunk_bytes < kStoredBytes) {
        std::ranges::move(trial.chunks, std::back_inserter(sample.chunks));
        sample.chunk_bytes += bytes;
      }
      if (projections.size() > 2 && spent.seconds() > kUsualSeconds) break;
    }
  } catch (const Stopped&) {
    return sample;
  }
  return sample;
}

// Requires some.
Projection mean_of(std::span<const Projection> projections) {
  Projection mean{0, 0};
  for (const Projection& projection : projections) {
    mean.seconds += projection.seconds / static_cast<double>(projections.size());
    mean.position_bytes += projection.position_bytes / static_cast<double>(projections.size());
  }
  return mean;
}

// The time to work out the tables of prefixes.
double table_seconds(const Plan& plan) {
  const Stopwatch clock;
  for (std::size_t i = 0; i < plan.depths.size(); ++i) {
    rows::count_prefixes(plan.rule.endings()[i], plan.depths[i].stored, kNeverStop);
  }
  return clock.seconds();
}

// A task of a split run hands its chunks to HDF5, and the next one computes while the disk catches
// up. In one file, a task writes a shard, and the assembly does all the rest.
void add_storage(const Product& product, const Sample& sample, double position_bytes,
                 Forecast& cost) {
  const StorageTimes times = time_storage(product.folder().path(), sample.chunks);
  const double scale = position_bytes / sample.chunk_bytes;
  const bool split = product.plan().split;
  cost.task_seconds += scale * (split ? times.write_hdf5 : times.write_shard);
  cost.assembly_seconds = table_seconds(product.plan()) +
                          (split ? 0 : scale * (times.read_shard + times.write_hdf5 + times.sync));
  cost.on_disk = times.on_disk;
}

Forecast forecast_on_one_core(Product& product, StopFlag& stop) {
  const Plan& plan = product.plan();
  const Estimate estimate = product.estimate();
  const Sample sample = take_sample(product, stop);
  // The first piece also pays for the start, such as the filling of tables.
  const auto timed = std::span(sample.projections).subspan(sample.projections.size() > 1 ? 1 : 0);
  const Projection mean = timed.empty() ? Projection{estimate.seconds, 0} : mean_of(timed);
  const auto bytes = static_cast<std::uint64_t>(
      sample.chunks.empty() ? estimate.bytes : estimated_table_bytes(plan) + mean.position_bytes);
  Forecast cost{bytes, plan.split ? bytes : 2 * bytes, mean.seconds, {}, false, timed.size()};
  if (!sample.chunks.empty()) add_storage(product, sample, mean.position_bytes, cost);
  return cost;
}

}  // namespace

Forecast forecast(Product& product, StopFlag& stop) {
  return tbb::task_arena(1).execute([&] { return forecast_on_one_core(product, stop); });
}

}  // namespace jouseki::run
