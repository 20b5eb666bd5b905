// Keeps two jobs from doing the same work in one folder, and from deleting each other's files.
//
// A claim takes both a lock, which a dead job drops at once, and a lease, which is seen from every
// host. Claims save work; the result would be right without them.
#pragma once

#include <optional>
#include <string>

#include "run/checkpoint/folder.h"
#include "run/checkpoint/lease.h"
#include "run/checkpoint/lock.h"

namespace jouseki::run {

// The cause of a refusal.
struct OtherJob {};

// Any of its functions may wait some seconds, and throw Stopped.
class Claims {
 public:
  // `job` is a name that no other job has. Throws InputError if the folder cannot be written to.
  Claims(const RunFolder& folder, std::string job, const StopFlag& stop);

  static bool any_job_is_running(const RunFolder& folder);

  // Throws InputError if another job has any of them.
  void take_tasks(std::uint64_t first, std::uint64_t last);
  // The rest require take_tasks().
  bool take_assembly();
  void drop_assembly();
  // Gives up all claims. Returns whether no other job is left, and then keeps others out.
  bool leave_last();

 private:
  RunFolder folder_;
  std::string job_;
  const StopFlag& stop_;
  RunLock lock_;
  std::optional<Lease> lease_;
};

}  // namespace jouseki::run
