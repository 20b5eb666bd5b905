#include "scoring/run_batches.h"

#include <algorithm>

#include "base/progress.h"
#include "scoring/batch.h"
#include "scoring/engine_record.h"

namespace jouseki::scoring {

using scores::Entry;

RunBatches::RunBatches(const run::RunFolder& folder, std::uint64_t fingerprint,
                       std::uint64_t batches)
    : folder_(folder.path()), shards_(folder.shards(kStem, batches), fingerprint) {}

std::optional<engine::Identity> RunBatches::engine() const { return recorded_engine(folder_); }

void RunBatches::admit(const engine::Identity& engine) {
  // The batches are listed first, or another rank's might be taken for older ones.
  const bool had_scores = std::ranges::count(shards_.files().present(), true) > 0;
  if (record_engine(folder_, engine) && had_scores) {
    say("The finished tasks have no record of their engine, so it is taken to be this one.");
  }
}

void RunBatches::add(std::uint64_t batch, const std::function<std::vector<Entry>()>& next) {
  shards_.write(batch, [&](run::ShardWriter& shard) {
    std::uint64_t added = 0;
    for (std::vector<Entry> piece = next(); !piece.empty(); piece = next()) {
      write_batch(piece, shard);
      added += piece.size();
    }
    return added;
  });
}

void RunBatches::read(std::uint64_t batch,
                      const std::function<void(std::span<const Entry>)>& use) const {
  shards_.read(batch, [&](run::ShardReader& shard) { read_batch(shard, use); });
}

}  // namespace jouseki::scoring
