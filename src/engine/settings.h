// Which engine to ask, and how long it may think.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "scores/game.h"

namespace jouseki::engine {

struct Settings {
  static constexpr std::uint64_t kDefaultTurnMs = 1000;
  static constexpr std::uint64_t kMaxTurnMs = 86'400'000;
  static constexpr std::uint64_t kMaxNodes = 1'000'000'000'000;

  std::string command;             // as resolve_command() gives it
  std::filesystem::path folder{};  // where it runs, which its arguments may be relative to
  std::optional<std::uint64_t> nodes{};
  std::optional<std::uint64_t> turn_ms{};
  std::optional<scores::Game> game{};

  scores::Game game_or_renju() const { return game.value_or(scores::Game::renju); }
};

}  // namespace jouseki::engine
