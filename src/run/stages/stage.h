// A stage is a set of independent tasks, each of which fills one shard.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "base/stop.h"
#include "result/writer.h"
#include "rows/row_index.h"
#include "run/checkpoint/shard.h"
#include "run/plan.h"

namespace jouseki::run {

// Consecutive prefixes, bands or rows of one ending, which is given by its place in the rule.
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

class Stage {
 public:
  virtual ~Stage() = default;

  // Does a task on the rank's threads, and returns how many variants it covered.
  virtual std::uint64_t compute(std::uint64_t task, ShardWriter& shard, const StopFlag& stop) = 0;
};

// Calls read(task, shard) for each task of a stage in turn, and checks the shard after it.
using ShardVisitor = std::function<void(std::uint64_t task, ShardReader& shard)>;
using ForEachShard = std::function<void(const ShardVisitor& read)>;

// A stage that follows the counting, and does something with every row.
class RowStage : public Stage {
 public:
  // Moves what the tasks made into the result, which is not yet finished.
  virtual void assemble(const ForEachShard& for_each_shard, result::Writer& result,
                        const std::filesystem::path& folder, const StopFlag& stop) = 0;
};

// Makes the stage for a plan's product. The indexes, one for each ending, outlive it.
using MakeRowStage =
    std::function<std::unique_ptr<RowStage>(const Plan&, const std::vector<rows::RowIndex>&)>;

}  // namespace jouseki::run
