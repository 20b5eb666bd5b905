// The stage that stores every variant.
//
// A task is a run of bands, and its shard or segment holds their chunks exactly as a result does.
// So an assembly copies bytes, and compresses nothing again.
#pragma once

#include <functional>

#include "result/segment.h"
#include "run/stages/row_stage.h"

namespace jouseki::run {

class PositionStage : public RowStage {
 public:
  using UseBands =
      std::function<void(int moves, std::uint64_t first_row, std::span<const Bytes> chunks)>;

  explicit PositionStage(const Plan& plan);

  // The task's rows.
  std::vector<result::Extent> extents(std::uint64_t task) const;
  // Makes the task's chunks on all threads, and hands them over in order, some bands at a time.
  void encode(std::uint64_t task, const StopFlag& stop, const UseBands& use) const;

  std::uint64_t compute(std::uint64_t task, ShardWriter& shard, const StopFlag& stop) override;
  Sample sample(double where, const StopFlag& stop) override;
  void assemble(std::uint64_t task, ShardReader& shard, result::Writer& result,
                const StopFlag& stop) override;

 private:
  std::vector<std::uint64_t> chunk_rows_;  // for each ending
  std::vector<std::uint64_t> bands_;
};

}  // namespace jouseki::run
