#include "report/runs/store.h"

#include <fmt/format.h>

#include "base/units.h"
#include "report/table.h"
#include "scores/effort_tally.h"

namespace jouseki::report {
namespace {

std::vector<scores::EffortCount> efforts_in(const scores::Table& table) {
  scores::EffortTally tally;
  table.for_each([&](Key, const scores::Score& score) { tally.add(score.effort); });
  return tally.counts();
}

}  // namespace

Json StoreStatus::to_json() const {
  Json efforts = Json::array();
  for (const auto& [effort, count] : efforts_in(scores)) {
    efforts.push_back({{"nodes", effort.nodes > 0 ? Json(effort.nodes) : Json()},
                       {"ms", effort.milliseconds > 0 ? Json(effort.milliseconds) : Json()},
                       {"positions", count}});
  }
  const scores::Origin& origin = scores.origin();
  return {{"scores", scores.size()},
          {"searches", searches},
          {"game", name_of(origin.ruleset)},
          {"board", board.size()},
          {"scored_by", origin.layers.empty() ? Json() : Json(origin.summary())},
          {"efforts", efforts},
          {"damaged", damaged}};
}

std::string StoreStatus::to_text() const {
  const scores::Origin& origin = scores.origin();
  std::string text =
      fmt::format("The store has {0} for {1} on the {2}x{2} board.\n",
                  counted(scores.size(), "score"), name_of(origin.ruleset), board.size());
  if (!origin.layers.empty()) {
    Table table({{"effort", Table::Align::left}, {"scores"}});
    for (const auto& [effort, count] : efforts_in(scores))
      table.add({to_string(effort), with_commas(count)});
    text += fmt::format("\n{}\n{}\n", table.to_string(), origin.summary());
  }
  for (const std::string& damage : damaged) {
    text += fmt::format("{}. Delete that file; an engine can give its scores again.\n", damage);
  }
  return text;
}

}  // namespace jouseki::report
