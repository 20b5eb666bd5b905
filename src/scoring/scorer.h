// Has a rank's engines score some positions, and keeps the scores as a batch of a run.
//
// A scorer knows no rule and no plan. Its engines live for as long as it does.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "scoring/pool.h"
#include "scoring/run_batches.h"

namespace jouseki::scoring {

class Scorer {
 public:
  // The batches must outlive it. No engine starts before the first position.
  Scorer(engine::Settings settings, RunBatches& batches);

  // Calls next() until that returns no positions, and keeps their scores as the batch
  // of that number. Throws as Pool::score() does, and then keeps none of them.
  void score(std::uint64_t batch, const std::function<std::vector<Position>()>& next,
             const StopFlag& stop);

  // Tells the engines to end, and returns at once.
  void dismiss() { engines_.dismiss(); }

 private:
  RunBatches& batches_;
  Pool engines_;
  bool admitted_ = false;
};

}  // namespace jouseki::scoring
