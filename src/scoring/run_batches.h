// The scores of an unfinished run, as one batch for each task.
//
// Jobs on any hosts can add batches at the same time, as long as they use different numbers.
//
// The run records its engine just before its first batch. So an engine that has given no score yet
// may be mended or replaced, and after that every engine must be the same.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/identity.h"
#include "run/checkpoint/folder.h"
#include "run/checkpoint/shards.h"
#include "scores/table.h"

namespace jouseki::scoring {

class RunBatches {
 public:
  // The name of every batch starts with this.
  static constexpr const char* kStem = "scores";

  // The batches are numbered from 0 to below `batches`. Each bears the fingerprint, which must
  // stand for at least the ruleset and the board. This touches no file.
  RunBatches(const run::RunFolder& folder, std::uint64_t fingerprint, std::uint64_t batches);

  const run::Shards& shards() const { return shards_; }
  // Nothing if no engine has given a score yet. Throws InputError if its record is damaged.
  std::optional<engine::Identity> engine() const;

  // Throws InputError if the run's scores are another engine's.
  void admit(const engine::Identity& engine);

  // A batch may be larger than memory, so it is written and read in pieces.

  // Calls next() until that returns no entries, and makes one batch of them all. It replaces any
  // batch of that number. Requires the folder of the batches.
  void add(std::uint64_t batch, const std::function<std::vector<scores::Entry>()>& next);
  // Gives `use` the entries in the order in which they were added. They are not to be trusted
  // unless this returns, and otherwise it throws as run::Shards::read() does.
  void read(std::uint64_t batch,
            const std::function<void(std::span<const scores::Entry>)>& use) const;

 private:
  std::filesystem::path folder_;
  run::Shards shards_;
};

}  // namespace jouseki::scoring
