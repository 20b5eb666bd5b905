// The counts and tallies of a rule or a file.
#pragma once

#include <optional>
#include <string>

#include "array/pieces.h"
#include "select/source.h"
#include "tally/tally.h"

namespace jouseki::array {

// Each part that is set narrows the variants.
struct Choice {
  std::optional<std::string> opening;
  std::optional<std::string> after;  // moves
  std::optional<int> span;
};

// Throws InputError for a part that is malformed, and where select::tally_of() does.
tally::Tally tally_of(const select::Source& source, const Choice& choice, const Properties& by,
                      const Poll& poll);

}  // namespace jouseki::array
