// The parts of a filter that look at each variant, for one ending.
#pragma once

#include "export/batch.h"
#include "export/filter_options.h"
#include "export/reach.h"

namespace jouseki::exporting {

class Conditions {
 public:
  // The options must outlive it.
  Conditions(const Ending& ending, const FilterOptions& options);

  // What a walk may skip, if anything.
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

}  // namespace jouseki::exporting
