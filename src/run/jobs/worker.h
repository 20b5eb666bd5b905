// What every rank does with a task: keep its file if that is sound, or else compute it.
#pragma once

#include <string>

#include "base/folder.h"
#include "cluster/team.h"
#include "run/planner.h"

namespace jouseki::run {

struct TaskReport {
  bool computed = false;
  std::string damage;  // what was wrong with the file that was there, if anything

  Bytes pack() const;
  static TaskReport unpack(ByteView bytes);
};

// A cluster::Work.
struct Worker {
  cluster::TaskResult operator()(std::uint64_t task) const;

  Product& product;
  CheckLevel level;
  const StopFlag& stop;
};

// Packs all that another rank needs to work on the run. A folder of the same name on that rank's
// own disk may hold another run, so it works only if it sees the probe among the tasks' files.
Bytes brief(const Product& product, CheckLevel level, const Probe& probe);

// For every rank but the leader: works on the leader's run until it ends.
void serve_run(cluster::Team& team, const Planner& planner);

}  // namespace jouseki::run
