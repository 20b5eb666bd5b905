// The shards of one run, by their tasks.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "run/checkpoint/check_level.h"
#include "run/checkpoint/shard.h"
#include "run/checkpoint/syncer.h"
#include "run/checkpoint/task_files.h"

namespace jouseki::run {

// The cause of an error: this task's shard was found damaged when it was read.
struct DamagedTask {
  std::uint64_t task;
};

class Shards {
 public:
  Shards(TaskFiles files, std::uint64_t fingerprint)
      : files_(std::move(files)), fingerprint_(fingerprint) {}

  const TaskFiles& files() const { return files_; }

  // `fill` adds the records, and returns the number of variants that they cover.
  void write(std::uint64_t task, const std::function<std::uint64_t(ShardWriter&)>& fill);
  // Returns that number. Throws result::DamagedFile.
  std::uint64_t check(std::uint64_t task, CheckLevel level, const StopFlag& stop) const;
  // `use` takes all the records. They are not to be trusted unless this returns, and otherwise it
  // throws an Error with the cause DamagedTask.
  void read(std::uint64_t task, const std::function<void(ShardReader&)>& use) const;

 private:
  ShardId id_of(std::uint64_t task) const { return {files_.path(task), fingerprint_}; }

  TaskFiles files_;
  std::uint64_t fingerprint_;
  Syncer syncer_;
};

}  // namespace jouseki::run
