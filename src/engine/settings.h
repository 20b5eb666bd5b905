// Which engine to ask, and how long it may think.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "scores/ruleset.h"

namespace jouseki::engine {

struct Settings {
  static constexpr std::uint64_t kDefaultTurnMs = 1000;
  static constexpr std::uint64_t kMaxTurnMs = 86'400'000;
  static constexpr std::uint64_t kMaxNodes = 1'000'000'000'000;

  std::string command;             // as resolve_command() gives it
  std::filesystem::path folder{};  // where it runs, which its arguments may be relative to
  std::optional<std::uint64_t> nodes{};
  std::optional<std::uint64_t> turn_ms{};
  std::optional<scores::Ruleset> ruleset{};

  scores::Ruleset ruleset_or_renju() const { return ruleset.value_or(scores::Ruleset::renju); }
};

}  // namespace jouseki::engine
