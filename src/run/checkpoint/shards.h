// The shards of one stage of a run, one for each task.
#pragma once

#include "run/checkpoint/folder.h"
#include "run/checkpoint/shard.h"

namespace jouseki::run {

class Shards {
 public:
  Shards(RunFolder folder, const Plan& plan, Product stage)
      : folder_(std::move(folder)),
        stage_(name_of(stage)),
        size_(plan.tasks_of(stage)),
        fingerprint_(plan.fingerprint()) {}

  std::uint64_t size() const { return size_; }
  // Which tasks have a shard, sound or not.
  std::vector<bool> present() const { return folder_.shards_present(stage_, size_); }
  ShardId id(std::uint64_t task) const { return {folder_.shard(stage_, task), fingerprint_}; }
  // Throws DamagedShard.
  ShardReader open(std::uint64_t task) const { return ShardReader(id(task)); }

 private:
  RunFolder folder_;
  std::string stage_;
  std::uint64_t size_;
  std::uint64_t fingerprint_;
};

}  // namespace jouseki::run
