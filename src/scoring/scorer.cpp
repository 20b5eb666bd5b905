#include "scoring/scorer.h"

#include <utility>

namespace jouseki::scoring {

Scorer::Scorer(engine::Settings settings, RunBatches& batches)
    : batches_(batches), engines_(std::move(settings), batches.engine()) {}

void Scorer::score(std::uint64_t batch, const std::function<std::vector<Position>()>& next,
                   const StopFlag& stop) {
  batches_.add(batch, [&] {
    const std::vector<Position> positions = next();
    std::vector<scores::Entry> entries;
    entries.reserve(positions.size());
    for (const scores::Score& score : engines_.score(positions, stop)) {
      entries.push_back({positions[entries.size()].key(), score});
    }
    // Forced positions are scored without an engine, so none may have started yet.
    if (const auto engine = engines_.identity(); engine && !admitted_) {
      batches_.admit(*engine);
      admitted_ = true;
    }
    return entries;
  });
}

}  // namespace jouseki::scoring
