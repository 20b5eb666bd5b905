// Has a rank's engines score some positions, and keeps the scores in a store.
//
// A scorer knows no rule and no plan, so it serves whoever needs scores. Its engines live for as
// long as it does.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "scoring/pool.h"
#include "scoring/store.h"

namespace jouseki::scoring {

class Scorer {
 public:
  // The store must outlive it. No engine starts before the first position.
  Scorer(engine::Settings settings, Store& store);

  // Calls next() until that returns no positions, and adds their scores to the store as the batch
  // of that number. Throws as Pool::score() does, and the store then gets none of them.
  void score(std::uint64_t batch, const std::function<std::vector<Position>()>& next,
             const StopFlag& stop);

  // Tells the engines to end, and returns at once.
  void dismiss() { engines_.dismiss(); }

 private:
  Store& store_;
  Pool engines_;
  bool admitted_ = false;
};

}  // namespace jouseki::scoring
