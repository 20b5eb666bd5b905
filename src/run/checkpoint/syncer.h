// Syncs a rank's shards in batches. Waiting for the disk after each one would cost more than a
// short task does, and would buy little: a shard that a power cut damages is only computed again.
// So at most a few seconds of work are unsynced, and a quick run never syncs what it then deletes.
#pragma once

#include <filesystem>
#include <vector>

#include "base/stopwatch.h"

namespace jouseki::run {

class Syncer {
 public:
  // Whether the job has lasted long enough that its shards will have to reach the disk.
  bool eager() const;
  void add(const std::filesystem::path& shard);
  // Sends the rest on their way, for when the job ends before the run does.
  ~Syncer();

 private:
  Stopwatch age_;
  Stopwatch since_sync_;
  std::vector<std::filesystem::path> unsynced_;
};

}  // namespace jouseki::run
