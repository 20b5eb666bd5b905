// What every rank does with a task: keep its file if that is sound, or else compute it.
#pragma once

#include <string>

#include "base/folder.h"
#include "cluster/team.h"
#include "run/product.h"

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

  Storage& storage;
  Scrutiny scrutiny;
  const StopFlag& stop;
};

// All that another rank needs to work on the run. It does so only if it sees the probe, which lies
// among the tasks' files: a folder of the same name on its own disk may hold another run.
Bytes brief(const RunFolder& folder, const Plan& plan, Scrutiny scrutiny, const Probe& probe);

// For every rank but the leader: works on the leader's run until it ends.
void serve_run(cluster::Team& team);

}  // namespace jouseki::run
