#include "report/game/duels.h"

#include <fmt/format.h>

#include "base/units.h"
#include "report/table.h"
#include "report/wrap.h"

namespace jouseki::report {
namespace {

std::string in_percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

}  // namespace

Json DuelTable::to_json() const {
  Json json = terms.to_json();
  json.update({{"ability", options.ability},
               {"noise", options.noise},
               {"games", options.games},
               {"seed", options.seed}});
  for (const auto& [name, rule, result] : rows) {
    json["rules"].push_back({{"rule", rule.to_string()},
                             {"lost", result.lost},
                             {"lost_low", result.low},
                             {"lost_high", result.high},
                             {"winner", result.winner ? name_of(*result.winner) : "none"}});
  }
  return json;
}

std::string DuelTable::to_text() const {
  Table table({{"rule", Table::Align::left}, {"lost"}, {"95% interval"}});
  std::string notes;
  for (const auto& [name, rule, result] : rows) {
    table.add(
        {name, in_percent(result.lost), in_percent(result.low) + " to " + in_percent(result.high)});
    if (!result.winner) continue;
    notes += fmt::format("Under {}, the {} player can force a win, so even an expert loses half.\n",
                         name, name_of(*result.winner));
  }
  notes += wrap(fmt::format(
      "Openings lost to an expert in {}, in both seats, by players who know {:g}% of the "
      "scores and misjudge the others with a standard deviation of {:g}. {}",
      counted(options.games, "game"), 100 * options.ability, options.noise, terms.sentence()));
  return fmt::format("{}\n{}{}\n", table.to_string(), notes, terms.scores.summary());
}

}  // namespace jouseki::report
