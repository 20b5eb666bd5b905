// The stage that only counts. It walks every variant, as a check that needs no closed form.
//
// A task is a run of prefixes of about equal work. Its shard has a list of counts for each ending
// that it touches.
#pragma once

#include <vector>

#include "run/slices.h"

namespace jouseki::run {

class CountStage : public Stage {
 public:
  explicit CountStage(const Plan& plan);

  std::uint64_t compute(std::uint64_t task, ShardWriter& shard, const StopFlag& stop) override;
  Sample sample(double where, const StopFlag& stop) override;

  void begin_assembly(result::Writer& result, const RunFolder& folder,
                      const StopFlag& stop) override;
  void assemble(std::uint64_t task, ShardReader& shard, result::Writer& result,
                const StopFlag& stop) override;
  // Throws Error unless the totals are those of the closed form.
  void end_assembly(result::Writer& result) override;

 private:
  std::vector<Span> spans(std::uint64_t task) const;
  std::span<const Key> prefixes_in(const Span& span) const;

  Rule rule_;
  std::vector<Plan::Depths> depths_;
  std::vector<rows::PrefixTable> tables_;  // as far as they are assembled
  std::vector<std::vector<Key>> prefixes_;
  std::vector<std::uint64_t> sizes_;
  // Both count prefixes through all endings, and have one more entry for the end.
  std::vector<std::uint64_t> work_before_ = {0};
  std::vector<std::uint64_t> task_starts_;
};

}  // namespace jouseki::run
