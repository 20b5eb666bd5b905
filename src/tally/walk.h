// Tallies by walking every variant. It works for any properties, and uses no closed form.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/isa.h"
#include "base/stop.h"
#include "jouseki/rule.h"
#include "tally/tally.h"

namespace jouseki::tally {

struct Walked {
  std::vector<std::uint64_t> counts;  // the variants under each prefix
  Tally tally;                        // of all of them
};

// It runs on all the threads of the current arena.
Walked tally_under(const Ending& ending, std::span<const Key> prefixes, const Properties& by,
                   const StopFlag& stop = kNeverStop, Isa isa = best_isa());

}  // namespace jouseki::tally
