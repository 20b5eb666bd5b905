// What only the runs that release 1.6 began need. run/old_formats.h upgrades their plans.
//
// Their shards hold bare values, four bytes each, with no keys and no effort. Such a run goes on
// with batches of today's kind, so one folder may have both.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "run/checkpoint/shards.h"
#include "scores/table.h"

namespace jouseki::rate {

// Returns false if the shard of a task of so many variants is a batch of today's kind. Otherwise it
// reads the shard as RunBatches::read() does, and the entries have only their values.
bool read_bare_values(const run::Shards& shards, std::uint64_t task, std::uint64_t variants,
                      const std::function<void(std::span<const scores::Entry>)>& use);

}  // namespace jouseki::rate
