// Which endings can have their rows numbered on the spot, without a run.
#pragma once

#include "jouseki/rule.h"

namespace jouseki::rows {

// Whether counting the ending's prefixes takes no more than about a minute on two cores. The
// answer is the same on every machine.
bool quick_to_index(const Ending& ending);

// The cause of an error: the rule's rows cannot be numbered without a run that has counted it.
struct NotCounted {
  Rule rule;
};

void check_quick_to_index(const Rule& rule, const Ending& ending);

}  // namespace jouseki::rows
