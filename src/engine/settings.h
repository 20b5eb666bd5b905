// Which engine to ask, for which ruleset, and how long it may think.
#pragma once

#include <filesystem>
#include <string>

#include "scores/ruleset.h"
#include "scores/score.h"

namespace jouseki::engine {

struct Settings {
  // A search that was given no limit gets this one.
  static constexpr std::uint64_t kDefaultMilliseconds = 1000;

  // With the default limit if there is none, and the current folder if there is none.
  Settings with_defaults() const {
    return {command, folder.empty() ? std::filesystem::current_path() : folder,
            effort == scores::Effort() ? scores::Effort{0, kDefaultMilliseconds} : effort, ruleset};
  }

  std::string command;             // as resolve_command() gives it
  std::filesystem::path folder{};  // where it runs, which its arguments may be relative to
  scores::Effort effort{};         // for each position
  scores::Ruleset ruleset = scores::Ruleset::renju;
};

}  // namespace jouseki::engine
