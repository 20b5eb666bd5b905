// Random rules of every protocol, on small boards. Call these inside a RapidCheck property.
#pragma once

#include <cstdint>

#include "jouseki/rule.h"

namespace jouseki::testing {

// A rule (a,b,c,d,e)-<0,0,0,D> 5-swap, of the kind that Tsai's section 7 is about.
Rule random_fifths_rule(std::uint64_t most_lines);

// Any protocol, with any offers that it takes, and sometimes 'anywhere'.
Rule random_protocol_rule(std::uint64_t most_lines);

Rule with_protocol(const Rule& rule, Protocol protocol);

}  // namespace jouseki::testing
