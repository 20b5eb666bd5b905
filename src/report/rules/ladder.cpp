#include "report/rules/ladder.h"

#include <fmt/format.h>

#include "base/units.h"
#include "report/table.h"
#include "rules/names.h"

namespace jouseki::report {

Json ladder_json(const std::vector<counting::Rung>& rungs) {
  Json steps = Json::array();
  for (const counting::Rung& rung : rungs) {
    steps.push_back({{"rule", rung.rule.to_string()},
                     {"variants", rung.variants},
                     {"ability", static_cast<double>(rung.known) / rung.variants}});
  }
  return {{"steps", steps}};
}

std::string ladder_text(const std::vector<counting::Rung>& rungs, const std::string& from,
                        const std::string& to) {
  Table table({{"step"}, {"rule", Table::Align::left}, {"variants"}, {"ability"}});
  int step = 0;
  for (const counting::Rung& rung : rungs) {
    table.add({std::to_string(step), rules::with_title(step == 0 ? from : to, rung.rule),
               with_commas(rung.variants),
               step == 0 ? "" : format_share(rung.known, rung.variants)});
    ++step;
  }
  return fmt::format(
      "{}\nAbility is the share of a step's variants that the last step's expert knows.\n",
      table.to_string());
}

}  // namespace jouseki::report
