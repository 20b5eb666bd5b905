// What a plan will cost, from a short trial of its work on one core. It leaves no file.
#pragma once

#include <cstdint>
#include <optional>

#include "run/product.h"

namespace jouseki::run {

struct Forecast {
  std::uint64_t bytes;       // of the result
  std::uint64_t peak_bytes;  // with the shards beside it
  double task_seconds;       // of all the tasks on one core, with the writing of their files
  // Of the one rank that then writes the result. It is measured only for positions, since tables of
  // counts or scores take little time beside their tasks.
  std::optional<double> assembly_seconds;
  bool on_disk;  // whether the trial wrote to the run's file system, and not to memory
  // The number of pieces of work that were timed. If not even one ended in time, the seconds are
  // the product's own estimate.
  std::uint64_t samples;

  double core_seconds() const { return task_seconds + assembly_seconds.value_or(0); }
};

// The trial raises the flag if it takes too long. The flag must outlive the product.
Forecast forecast(Product& product, StopFlag& stop);

}  // namespace jouseki::run
