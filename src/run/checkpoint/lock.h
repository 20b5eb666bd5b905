// The locks behind a job's claims.
//
// They are byte ranges of one empty file: a byte that every job shares, a byte for the assembly,
// and a byte for each task. The kernel drops them when their process dies, so a dead job leaves
// nothing to clear up.
#pragma once

#include <cstdint>
#include <filesystem>

#include "base/file.h"

namespace jouseki::run {

class RunLock {
 public:
  explicit RunLock(const std::filesystem::path& path);

  // Whether any job holds a lock on that file.
  static bool in_use(const std::filesystem::path& path);

  // Each returns whether it got its lock, and none waits.
  bool enter();
  bool take_tasks(std::uint64_t first, std::uint64_t last);
  bool take_assembly();
  void drop_assembly();
  // Gives up all locks, and then keeps other jobs out if none is left.
  bool leave_last();

  // False on a file system that has no locks, where every attempt succeeds.
  bool works() const { return works_; }

 private:
  bool set(short type, std::uint64_t first, std::uint64_t count);

  File file_;
  bool works_ = true;
};

}  // namespace jouseki::run
