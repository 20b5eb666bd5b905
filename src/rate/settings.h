// The fields that a plan of scores has beyond those of every plan.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/settings.h"
#include "rate/selection.h"
#include "run/plan.h"

namespace jouseki::rate {

struct Settings {
  // Throws InputError if the plan has a field that this version does not know.
  static Settings of(const run::Plan& plan);
  void add_to(run::Fields& plan) const;

  engine::Settings engine;
  std::optional<std::uint64_t> selection_checksum;  // unless the run is for a whole rule
};

// Whether the plan is for just those variants, however they were chosen. No selection stands for
// the whole rule.
bool is_for(const run::Plan& plan, const std::optional<Selection>& selection);

// About the time that one engine would take for so many variants, guessed from its limits alone.
double estimated_seconds(scores::Effort effort, std::uint64_t variants);

}  // namespace jouseki::rate
