// A rule's counts in closed form.
#pragma once

#include <cstdio>
#include <optional>
#include <string>

#include "jouseki/rule.h"
#include "report/json.h"

namespace jouseki::report {

// With a depth, each ending also has the counts under its prefixes of that depth.
Json counts_json(const Rule& rule, std::optional<int> depth);
std::string counts_text(const std::string& typed, const Rule& rule);
// An ending can have millions of prefixes, so their table is written as it is made.
void write_prefixes(const Ending& ending, int depth, std::FILE* out);

}  // namespace jouseki::report
