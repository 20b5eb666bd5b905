// A batch is some scores in a shard, so it appears whole or not at all, and is checked whenever it
// is read. It holds the key of each position, so it means the same to any rule.
//
// A batch has two records for each run of entries that share an effort:
//
//   the effort     its nodes and its milliseconds                              2 x 8 bytes
//   the entries    for each, its key, its value, and 1 if it is a verdict      8 + 4 + 1 bytes
#pragma once

#include <functional>
#include <span>

#include "run/checkpoint/shard.h"
#include "scores/table.h"

namespace jouseki::scoring {

// Adds the entries to those that the shard has. It is to be published with the number of them all.
void write_batch(std::span<const scores::Entry> entries, run::ShardWriter& shard);
// Gives `use` the entries in pieces, in the order in which they were written. They are not to be
// trusted before the shard is finished.
void read_batch(run::ShardReader& shard,
                const std::function<void(std::span<const scores::Entry>)>& use);

}  // namespace jouseki::scoring
