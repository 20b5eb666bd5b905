// What every rank does with a task: keep its shard if that is sound, or else compute it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/stopwatch.h"
#include "cluster/team.h"
#include "run/stages/stage.h"

namespace jouseki::run {

struct TaskReport {
  bool computed = false;
  std::string damage;  // what was wrong with the shard that was there, if anything

  Bytes pack() const;
  static TaskReport unpack(ByteView bytes);
};

// Syncs a rank's shards in batches. Waiting for the disk after each one would cost more than a
// short task does, and would buy little: a shard that a power cut damages is only computed again.
// So at most a few seconds of work are unsynced, and a quick run never syncs what it then deletes.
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

// A cluster::Work.
struct Worker {
  Bytes operator()(std::uint64_t task) const;

  Shards shards;
  Stage& stage;
  Syncer& syncer;
  const StopFlag& stop;
};

// All that another rank needs to work on the run.
Bytes brief(const RunFolder& folder, const Plan& plan);

// For every rank but the leader: works on the leader's run until it ends.
void serve_run(cluster::Team& team);

}  // namespace jouseki::run
