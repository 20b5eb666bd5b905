// The counts of a rule, or of some of its variants.
#pragma once

#include <cstdio>
#include <optional>
#include <string>

#include "jouseki/rule.h"
#include "report/json.h"
#include "tally/tally.h"

namespace jouseki::report {

// With a depth, each ending also has the counts under its prefixes of that depth.
Json counts_json(const Rule& rule, std::optional<int> depth);
std::string counts_text(const std::string& typed, const Rule& rule);
// An ending can have millions of prefixes, so their table is written as it is made.
void write_prefixes(const Ending& ending, int depth, std::FILE* out);

// The counts of the variants in a tally, which were chosen as `selection` says.
Json selected_counts_json(const Rule& rule, const std::string& selection,
                          const tally::Tally& tally);
std::string selected_counts_text(const std::string& typed, const Rule& rule,
                                 const std::string& selection, const tally::Tally& tally);

}  // namespace jouseki::report
