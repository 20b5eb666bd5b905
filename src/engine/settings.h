// Which engine to ask, for which ruleset, and how long it may think.
#pragma once

#include <filesystem>
#include <string>

#include "scores/ruleset.h"
#include "scores/score.h"

namespace jouseki::engine {

struct Settings {
  std::string command;             // as resolve_command() gives it
  std::filesystem::path folder{};  // where it runs, which its arguments may be relative to
  scores::Effort effort{};         // for each position
  scores::Ruleset ruleset = scores::Ruleset::renju;
};

}  // namespace jouseki::engine
