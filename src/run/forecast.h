// What a plan will cost, from a short trial of its work on one core. It writes nothing.
#pragma once

#include <cstdint>

#include "run/product.h"

namespace jouseki::run {

struct Forecast {
  std::uint64_t bytes;       // of the result
  std::uint64_t peak_bytes;  // with the shards beside it
  double core_seconds;       // of computing, without the file system's
  // The number of pieces of work that were timed. If not even one ended in time, the seconds are
  // the product's own estimate.
  std::uint64_t samples;
};

// The trial raises the flag if it takes too long. The flag must outlive the product.
Forecast forecast(Product& product, StopFlag& stop);

}  // namespace jouseki::run
