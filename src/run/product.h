// How a run keeps what its tasks make, and how that becomes its result. There are two ways: shards
// that one rank assembles into one file, and segments that stay as they are.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "base/stop.h"
#include "result/format.h"
#include "run/checkpoint/folder.h"

namespace jouseki::run {

using result::DamagedFile;

// How much of a file to look at: its size and headers, or all that its checksums cover.
enum class Scrutiny : std::uint8_t { ends, whole };

// What can be read for its checksums in about a second. Only `verify` reads all of a larger result.
inline constexpr std::uint64_t kMaxBytesChecked = 500'000'000;
// For the files of a finished run, and for segments, which no assembly reads.
Scrutiny scrutiny_of_result(const Plan& plan);

// The cause of an error: writing the result has found this task's file damaged.
struct DamagedTask {
  std::uint64_t task;
};

class Storage {
 public:
  // Hears that writing the result goes on, and whether a stop now would keep a gain.
  using OnStep = std::function<void(bool gained)>;

  Storage(const RunFolder& folder, const Plan& plan)
      : folder_(folder), plan_(plan), files_(folder.files_of(plan)) {}
  virtual ~Storage() = default;

  const TaskFiles& files() const { return files_; }

  // Returns the variants of a finished task. Throws DamagedFile.
  virtual std::uint64_t check(std::uint64_t task, Scrutiny scrutiny,
                              const StopFlag& stop) const = 0;
  // Does a task on the rank's threads. Returns what is left to do if that only waits for the disk.
  virtual std::function<void()> compute(std::uint64_t task, const StopFlag& stop) = 0;

  // Requires a file for every task, and the claim on the assembly.
  virtual void write_result(const StopFlag& stop, const OnStep& on_step) = 0;
  // Those that an interrupted write_result() need not copy again.
  virtual std::uint64_t tasks_assembled() const { return 0; }

 protected:
  // These are the closed form's, or a selection's. Every stage fails unless its walks find as many.
  std::vector<result::hdf5::CountRow> totals() const;

  RunFolder folder_;
  Plan plan_;
  TaskFiles files_;
};

// The storage of the plan's kind. Making one is cheap, and touches no file.
std::unique_ptr<Storage> make_storage(const RunFolder& folder, const Plan& plan);
// The two that it chooses between, each in the file of its name.
std::unique_ptr<Storage> make_shard_storage(const RunFolder& folder, const Plan& plan);
std::unique_ptr<Storage> make_segment_storage(const RunFolder& folder, const Plan& plan);

}  // namespace jouseki::run
