// One rule that has the variants of several, so that one file can hold some of each.
#pragma once

#include <span>

#include "jouseki/rule.h"

namespace jouseki::rules {

// Each of its squares is the widest that any of their endings has for that move, and an offer ends
// it early wherever one of them ends. A single rule stands for itself. Requires rules on one board.
// Throws InputError if no rule has all those lengths.
Rule covering_rule(std::span<const Rule> rules);

}  // namespace jouseki::rules
