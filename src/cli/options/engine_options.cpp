#include "cli/options/engine_options.h"

#include "engine/command_line.h"

namespace jouseki::cli {

void EngineOptions::declare(Options& options, const std::string& help) {
  options.option("--engine", "CMD", command_, help);
  options.option("--nodes", "N", nodes_, "The most nodes for a position");
  options.option("--turn-ms", "N", turn_ms_,
                 "The most milliseconds for a position (1000, unless --nodes is given)");
}

engine::Settings EngineOptions::settings(scores::Ruleset ruleset) const {
  check_range("--nodes", nodes_, scores::Effort::kMaxNodes);
  check_range("--turn-ms", turn_ms_, scores::Effort::kMaxMilliseconds);
  return {command_.value_or("").empty() ? "" : engine::resolve_command(*command_),
          {},
          {nodes_.value_or(0), turn_ms_.value_or(0)},
          ruleset};
}

}  // namespace jouseki::cli
