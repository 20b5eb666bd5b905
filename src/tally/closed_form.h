// Tallies by span and symmetry, which need no walk, and so can check one.
#pragma once

#include <optional>
#include <string>

#include "count/pattern.h"
#include "jouseki/rule.h"
#include "tally/tally.h"

namespace jouseki::tally {

bool has_closed_form(Property property);

// Of the ending's variants that match the pattern. Requires properties that have a closed form.
Tally tally_in_closed_form(const Ending& ending, const Properties& by,
                           const counting::Pattern& pattern = {});

// Holds a tally of whole endings to the closed forms: of each ending's total, and of its spans and
// symmetries if it has those. If it differs, this says how, in words that follow its name.
std::optional<std::string> disagreement(const Tally& tally, std::span<const Ending> endings);

}  // namespace jouseki::tally
