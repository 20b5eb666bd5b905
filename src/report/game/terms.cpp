#include "report/game/terms.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/units.h"
#include "rules/names.h"

namespace jouseki::report {

std::string Terms::sentence(std::string_view aside) const {
  return fmt::format("Even is a score within {} of zero, and offers differ by {} symmetry{}.",
                     with_commas(margin), name_of(symmetry), aside);
}

Json Terms::to_json() const {
  return {{"margin", margin},
          {"symmetry", name_of(symmetry)},
          {"scored_by", scores.layers.empty() ? Json() : Json(scores.summary())}};
}

std::string short_name(const std::string& typed, const Rule& rule) {
  return rules::title_of(typed, rule).value_or(printable(typed));
}

}  // namespace jouseki::report
