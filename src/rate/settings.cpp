#include "rate/settings.h"

#include <algorithm>

namespace jouseki::rate {

Settings Settings::of(const run::Plan& plan) {
  run::Fields fields = plan.settings;
  const auto limit = [&](const char* name) {
    return fields.has(name) ? fields.take_number(name) : 0;
  };
  Settings settings{{fields.take_text("engine"),
                     fields.take_text("engine-folder"),
                     {limit("nodes"), limit("turn-ms")},
                     scores::ruleset_named(fields.take_text("game"))},
                    {}};
  if (plan.selection) settings.selection_checksum = fields.take_number("selection-checksum");
  if (!fields.empty()) run::refuse_later_plan();
  return settings;
}

void Settings::add_to(run::Fields& plan) const {
  plan.set("engine", engine.command);
  plan.set("engine-folder", engine.folder);
  if (engine.effort.nodes > 0) plan.set("nodes", engine.effort.nodes);
  if (engine.effort.milliseconds > 0) plan.set("turn-ms", engine.effort.milliseconds);
  plan.set("game", std::string(name_of(engine.ruleset)));
  if (selection_checksum) plan.set("selection-checksum", *selection_checksum);
}

bool is_for(const run::Plan& plan, const std::optional<Selection>& selection) {
  if (!selection) return !plan.selection;
  return plan.counts == selection->counts() &&
         Settings::of(plan).selection_checksum == selection->checksum();
}

double estimated_seconds(scores::Effort effort, std::uint64_t variants) {
  constexpr double kMinSeconds = 1e-3;  // for a position
  const double seconds =
      static_cast<double>(effort.depth()) / (1000 * scores::Effort::kUsualNodesPerMillisecond);
  return static_cast<double>(variants) * std::max(kMinSeconds, seconds);
}

}  // namespace jouseki::rate
