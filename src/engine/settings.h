// Which engine a run asks, and how long it may think. They are kept in the run's plan.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "run/plan.h"

namespace jouseki::engine {

struct Settings {
  static constexpr std::uint64_t kDefaultTurnMs = 1000;
  static constexpr std::uint64_t kMaxTurnMs = 86'400'000;
  static constexpr std::uint64_t kMaxNodes = 1'000'000'000'000;

  std::string command;           // empty if it was left out
  std::filesystem::path folder;  // where it runs, which its arguments may be relative to
  std::optional<std::uint64_t> nodes;
  std::optional<std::uint64_t> turn_ms;

  static Settings of(const run::Plan& plan);
};

// Makes the wishes those for scores from the engine as it was typed. A run that `begins` also gets
// the defaults, and tasks that suit the cost of a position. Requires a rule. Throws InputError for
// an engine that is not there, and for a job beyond reason unless it is forced.
void wish_for_scores(run::RunOptions& options, Settings engine, bool begins, bool force);

}  // namespace jouseki::engine
