// The first stage of every run: the variants under each prefix.
//
// A task is a run of prefixes of about equal work. Its shard has a list of counts for each ending
// that it touches.
#pragma once

#include <vector>

#include "run/stages/stage.h"

namespace jouseki::run {

// For each ending, a count for each of its prefixes at the plan's walk depth.
using PrefixCounts = std::vector<std::vector<std::uint64_t>>;

class CountStage : public Stage {
 public:
  explicit CountStage(const Plan& plan);

  std::uint64_t compute(std::uint64_t task, ShardWriter& shard, const StopFlag& stop) override;

  PrefixCounts collect(const Shards& shards, const StopFlag& stop) const;
  // Throws Error unless their totals are those of the closed form.
  RowIndexes indexes(const PrefixCounts& counts) const;

 private:
  std::vector<Span> spans(std::uint64_t task) const;

  Rule rule_;
  std::vector<std::vector<Key>> prefixes_;
  std::vector<std::uint64_t> sizes_;
  std::vector<std::uint64_t> task_starts_;  // counted through all endings, and then the end
};

}  // namespace jouseki::run
