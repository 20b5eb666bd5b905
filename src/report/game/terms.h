// What every answer about the opening game rests on, apart from its rule.
#pragma once

#include <string>

#include "protocol/machine.h"
#include "report/json.h"
#include "scores/origin.h"
#include "scores/score.h"

namespace jouseki::report {

struct Terms {
  int margin = scores::kDefaultMargin;
  protocol::OfferSymmetry symmetry = protocol::OfferSymmetry::shape;
  scores::Origin scores{};

  // A sentence about the margin and the symmetry, which does not end in a newline. `aside` goes
  // before its full stop.
  std::string sentence(std::string_view aside = "") const;
  Json to_json() const;
};

// A rule in a table has its name as people write it, or else its notation as it was typed.
std::string short_name(const std::string& typed, const Rule& rule);

}  // namespace jouseki::report
