// Counts and tallies the variants that a filter would choose, in the quickest way that there is.
#pragma once

#include "select/filter.h"
#include "tally/tally.h"

namespace jouseki::select {

// The cause of a refusal: there is no closed form, and the variants are too many to go through
// here.
struct TooManyToTally {
  Properties by_a_run;  // If a run could give the answer, the properties that it must tally.
};

// It tries these in turn: the tally that a run has stored, a closed form, a walk of whole blocks,
// and a look at each row. The last two use all threads. Without properties it only counts.
tally::Tally tally_of(const Source& source, const FilterOptions& options, const Properties& by,
                      const OnProgress& on_progress = {});

}  // namespace jouseki::select
