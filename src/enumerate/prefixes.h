// The prefixes of an ending, and how many variants are filed under each.
//
// A prefix is the first stones of a key. Prefixes of one depth divide an ending's variants into
// runs of consecutive rows, which can be walked independently.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/isa.h"
#include "base/stop.h"
#include "jouseki/rule.h"

namespace jouseki::enumerate {

// Enough prefixes to share most endings among threads, and few enough to cost nothing.
inline constexpr std::size_t kUsualPrefixes = 10'000;

// The canonical prefixes of that many stones, ascending. Some may have no variant. Requires
// depth < ending.moves().
std::vector<Key> list_prefixes(const Ending& ending, int depth);

// The greatest depth below ending.moves() that has at most `limit` prefixes.
int deepest_within(const Ending& ending, std::size_t limit);

// Adds up walk(piece) for each prefix, on all the threads of the current arena. The pieces are
// longer prefixes that divide it, and none lacks more than `moves_left` moves.
std::vector<std::uint64_t> sum_under(const Ending& ending, std::span<const Key> prefixes,
                                     int moves_left, const StopFlag& stop,
                                     const std::function<std::uint64_t(Key piece)>& walk);

// The variants under each prefix. The walk visits every block, and counts it from its two
// bitboards.
std::vector<std::uint64_t> count_under(const Ending& ending, std::span<const Key> prefixes,
                                       const StopFlag& stop = kNeverStop, Isa isa = best_isa());

}  // namespace jouseki::enumerate
