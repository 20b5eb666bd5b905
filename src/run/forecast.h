// What a plan will cost, from a short trial of its work on one core. It writes nothing.
#pragma once

#include <cstdint>

#include "run/plan.h"

namespace jouseki::run {

struct Forecast {
  std::uint64_t bytes;       // of the result
  std::uint64_t peak_bytes;  // with the shards beside it
  double core_seconds;       // of computing, without the file system's
  // The pieces of work that were timed. With none, as when an engine is slower than the trial is
  // long, the time follows from the engine's limits.
  std::uint64_t samples;
};

// It takes the rows of the plan's selection, if that has one.
Forecast forecast(const Plan& plan, const SelectedRows& selected);

}  // namespace jouseki::run
