#include "tally/walk.h"

#include <tbb/enumerable_thread_specific.h>

#include "enumerate/prefixes.h"
#include "tally/kernels/counter.h"

namespace jouseki::tally {

Walked tally_under(const Ending& ending, std::span<const Key> prefixes, const Properties& by,
                   const StopFlag& stop, Isa isa) {
  constexpr int kMovesLeft = 3;  // A piece then takes some milliseconds.
  tbb::enumerable_thread_specific<Counter> counters(ending, by);
  Walked walked{
      enumerate::sum_under(ending, prefixes, kMovesLeft, stop,
                           [&](Key piece) { return counters.local().add_under(piece, isa); }),
      Tally(by)};
  for (const Counter& counter : counters) walked.tally += counter.tally();
  return walked;
}

}  // namespace jouseki::tally
