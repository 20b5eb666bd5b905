// A stage is the work of a run: independent tasks that each fill one shard, and their assembly.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/stop.h"
#include "result/writer.h"
#include "run/checkpoint/folder.h"
#include "run/checkpoint/shard.h"

namespace jouseki::run {

// Consecutive prefixes, bands or rows of one ending, which is given by its index in the rule.
struct Span {
  std::size_t ending;
  std::uint64_t first;
  std::uint64_t last;
};

// Where share `i` of `shares` starts, when `total` things are divided evenly.
constexpr std::uint64_t share_start(std::uint64_t total, std::uint64_t i, std::uint64_t shares) {
  return total / shares * i + total % shares * i / shares;
}

// Things [first, last), counted through endings that have `sizes` of them.
std::vector<Span> spans_of(std::span<const std::uint64_t> sizes, std::uint64_t first,
                           std::uint64_t last);
// A task's even share of all those things.
std::vector<Span> share_of(std::span<const std::uint64_t> sizes, std::uint64_t task,
                           std::uint64_t tasks);

// What a small piece of a stage's work came to.
struct Sample {
  double share;  // of all the work
  double position_bytes = 0;
};

class Stage {
 public:
  explicit Stage(std::uint64_t tasks) : tasks_(tasks) {}
  virtual ~Stage() = default;

  std::uint64_t tasks() const { return tasks_; }

  // Does a task on the rank's threads, and returns how many variants it covered.
  virtual std::uint64_t compute(std::uint64_t task, ShardWriter& shard, const StopFlag& stop) = 0;
  // Does the piece that lies so far through the work, from 0 to below 1, and keeps nothing.
  virtual Sample sample(double where, const StopFlag& stop) = 0;

  // The assembly calls these in order: the second for each task, and the last only once every
  // shard has passed its check.
  virtual void begin_assembly(result::Writer& result, const RunFolder& folder,
                              const StopFlag& stop) = 0;
  virtual void assemble(std::uint64_t task, ShardReader& shard, result::Writer& result,
                        const StopFlag& stop) = 0;
  virtual void end_assembly(result::Writer&) {}

 private:
  std::uint64_t tasks_;
};

// The stage for the plan's product. It takes the rows of the plan's selection, if that has one.
// Without the run's folder it can only sample.
std::unique_ptr<Stage> make_stage(const Plan& plan, SelectedRows selected,
                                  std::optional<RunFolder> folder = {});
// One that it chooses, in the file of its name.
std::unique_ptr<Stage> make_score_stage(const Plan& plan, SelectedRows selected,
                                        std::optional<RunFolder> folder);

}  // namespace jouseki::run
