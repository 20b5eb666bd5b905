// The record of the checks of a run's result. It lets a check go on in a later job or be shared
// among parts, and it tells `status` how the result stands.
//
// A *check* does each of the result's tasks once, in one job or in many. Full checks and quick ones
// are kept apart, and each kind has these files in the folder jouseki-verified:
//
//   full.txt             the verdict of the latest check that was finished
//   full-KEY-JOB.shard   the stretches that one job has found for the check that is under way
//
// The verdict bears the identity of the files that were checked. The key is a checksum of that
// identity, of the verdict before and of the latest failure. So nothing counts for files that have
// changed or failed since, and each verdict ends its check: the next job has another key, and reads
// everything again. Parts that start together arrive at the same key without a lock.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/stopwatch.h"
#include "verify/identity.h"
#include "verify/stretch.h"

namespace jouseki::verify {

// The cause of a refusal: a job needs a record, and none can be kept.
struct NoRecord {};

// One job's access to the record. Make it before the result is opened.
class Record {
 public:
  // Only a folder that has a plan and may be written to keeps a record. Elsewhere this keeps
  // nothing, or throws NoRecord if the job has `need` of it. A failed write likewise gets a
  // warning, or throws Error.
  Record(const std::filesystem::path& run, bool quick, std::uint64_t parts, bool need);

  bool is_kept() const { return kept_; }

  // What this job and all the others have found so far, in a check of so many tasks.
  Stretches stretches(std::uint64_t tasks);
  // These three require an earlier call of stretches().
  void add(std::uint64_t task, Stretch stretch);
  // Saves every few seconds. Call it as often as you like.
  void keep_up();
  void save();

  // Throws Error if the files have changed since this was made.
  void check_unchanged() const;
  // Ends the check with a verdict. A pass throws Error if another check has failed meanwhile.
  void conclude(const std::vector<std::string>& problems);

 private:
  void open();
  void give_up(const Error& failure);

  run::RunFolder folder_;
  bool quick_;
  std::uint64_t parts_;
  bool need_;
  bool kept_ = false;
  std::optional<Identity> identity_;
  std::uint64_t failed_ms_ = 0;  // the time of the latest failure when this job began
  std::uint64_t key_ = 0;
  std::string job_;
  std::uint64_t tasks_ = 0;
  Stretches own_;
  Stretches of_others_;
  std::size_t saved_ = 0;  // of this job's stretches
  Stopwatch since_save_;
};

// A check, as the record has it.
struct Check {
  bool quick = false;
  std::optional<std::uint64_t> finished_ms{};  // since 1970
  std::optional<std::string> problem{};        // the first that it has found
  std::uint64_t tasks_checked = 0;
  std::uint64_t tasks_total = 0;
  std::uint64_t parts = 1;  // of its latest job
  std::vector<std::uint64_t> missing_parts{};
};

struct History {
  // Of the files as they are now: for each kind, the latest finished check and any under way.
  std::vector<Check> checks;
  bool outdated = false;  // There is a verdict on files that have since been changed or copied.

  bool failed() const;
  // Whether a full check has passed, and none has failed since.
  bool verified() const;
};

// Takes a run's folder or its result file. It changes nothing, and leaves out what is damaged.
History history_of(const std::filesystem::path& run);

}  // namespace jouseki::verify
