// The options that name an engine, and limit its search.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/options/options.h"
#include "engine/settings.h"

namespace jouseki::cli {

class EngineOptions {
 public:
  // `help` is that of --engine.
  void declare(Options& options, const std::string& help);

  bool has_engine() const { return command_.has_value(); }
  bool has_limits() const { return nodes_ || turn_ms_; }
  // What was left out is empty or 0. Throws InputError.
  engine::Settings settings(scores::Ruleset ruleset) const;

 private:
  std::optional<std::string> command_;
  std::optional<std::uint64_t> nodes_;
  std::optional<std::uint64_t> turn_ms_;
};

}  // namespace jouseki::cli
