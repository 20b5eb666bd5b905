// Which way a sample is drawn: from the matches, from the candidates, or from a list of members.
//
// Every way is uniform, but they draw different samples. People publish their seeds, so the choice
// depends on counts alone, and its limits cannot change.
#pragma once

#include "select/candidates.h"

namespace jouseki::select {

// The ascending numbers of as many members as the options ask for, or of all if there are fewer.
Numbers draw_members(const Candidates& candidates);

// Whether that draws from the matches. If not, it tries candidates or lists the members.
bool draws_from_matches(const Candidates& candidates);

}  // namespace jouseki::select
