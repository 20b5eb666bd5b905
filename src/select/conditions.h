// The options of a filter that have to be tested on each variant, for one ending.
#pragma once

#include "select/batch.h"
#include "select/filter_options.h"
#include "select/reach.h"

namespace jouseki::select {

class Conditions {
 public:
  // The options must outlive it.
  Conditions(const Ending& ending, const FilterOptions& options);

  // The keys that can meet them, if a walk can skip the others.
  const std::optional<Reach>& reach() const { return reach_; }

  // The lines of a batch that meet them. Requires its scores, if there are any.
  std::vector<std::size_t> members_of(const Batch& batch) const;
  // Turns and reorders members to start with the position or the opening that was asked for.
  void turn(Batch& members) const;

 private:
  bool admits(const Batch& batch, std::size_t line) const;

  Ending ending_;
  const FilterOptions& options_;
  std::optional<rules::Through> after_;
  std::optional<Reach> reach_;
};

}  // namespace jouseki::select
