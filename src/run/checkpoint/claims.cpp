#include "run/checkpoint/claims.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <fstream>
#include <thread>
#include <utility>

#include "base/folder.h"
#include "base/launcher.h"
#include "base/stopwatch.h"
#include "base/typed_error.h"

namespace jouseki::run {
namespace {

// The ranks of a killed mpirun hold their claims for about a second more.
constexpr double kPatience = 3;

RunLock open_lock(const RunFolder& folder) {
  try {
    make_folder(folder.jobs());
    return RunLock(folder.lock());
  } catch (const Error& error) {
    throw InputError(error.what());
  }
}

// Locks surely bind those that reach the folder through one mount of one host.
std::string lock_scope(const RunFolder& folder) {
  struct stat status {};
  ::stat(folder.path().c_str(), &status);
  std::string boot;  // Cloned hosts can have the same name.
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
  return fmt::format("{} {} {}", host_name(), boot, status.st_dev);
}

}  // namespace

Claims::Claims(const RunFolder& folder, std::string job, const StopFlag& stop)
    : folder_(folder), job_(std::move(job)), stop_(stop), lock_(open_lock(folder)) {}

bool Claims::any_job_is_running(const RunFolder& folder) {
  return RunLock::in_use(folder.lock()) || Lease::any_fresh(folder.jobs(), lock_scope(folder));
}

void Claims::take_tasks(std::uint64_t first, std::uint64_t last) {
  for (const Stopwatch waited;; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
    std::optional<std::string> rival;
    if (lock_.enter() && lock_.take_tasks(first, last)) {
      if (!lease_) lease_.emplace(folder_.jobs(), job_, lock_.works() ? lock_scope(folder_) : job_);
      rival = lease_->take({first, last}, stop_);
      if (!rival) return;
    }
    stop_.check();
    if (waited.seconds() < kPatience) continue;
    throw TypedError(
        OtherJob(),
        fmt::format(
            "another job{} is working on the same tasks in {}; wait for it, or stop it first",
            rival ? ", on " + *rival + "," : "", folder_.name()));
  }
}

bool Claims::take_assembly() {
  if (!lock_.take_assembly()) return false;
  if (!lease_->take({.assembly = true}, stop_)) return true;
  lock_.drop_assembly();
  return false;
}

void Claims::drop_assembly() {
  lease_->drop_assembly();
  lock_.drop_assembly();
}

bool Claims::leave_last() {
  if (lock_.leave_last()) return !lease_->leave(stop_);
  lease_.reset();
  return false;
}

}  // namespace jouseki::run
