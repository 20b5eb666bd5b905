// What only the runs that release 1.6 began need. run/old_formats.h upgrades their plans.
//
// Their shards hold bare values, four bytes each, with no keys and no effort. Such a run goes on
// with batches of today's kind, so one folder may have both.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "run/checkpoint/shards.h"
#include "scores/score.h"

namespace jouseki::rate {

// The scores of a task of so many variants, in the order of its rows and with the run's effort.
// Nothing if the task's shard is a batch of today's kind. Throws as Store::read() does.
std::optional<std::vector<scores::Score>> read_bare_values(const run::Shards& shards,
                                                           std::uint64_t task,
                                                           std::uint64_t variants,
                                                           scores::Effort effort);

}  // namespace jouseki::rate
