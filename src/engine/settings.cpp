#include "engine/settings.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/units.h"
#include "engine/command_line.h"
#include "jouseki/count.h"
#include "jouseki/error.h"

namespace jouseki::engine {
namespace {

constexpr double kUsualNodesPerSecond = 500e3;
constexpr double kMinSeconds = 1e-3;  // for a position

// A stop loses the tasks under way, so they are short. But a rank's engines share one task at a
// time, so it needs several positions however slow they are.
constexpr double kTaskSeconds = 4;
constexpr std::uint64_t kMinTaskVariants = 32;
constexpr std::uint64_t kMinTasks = 32;
constexpr std::uint64_t kMaxTasks = 100'000;

constexpr std::uint64_t kMaxVariants = 100'000'000;
constexpr double kYear = 365.25 * 86'400;

// A guess, and only from the limits, since a plan must not depend on the machine.
double seconds_per_position(const Settings& engine) {
  const double by_nodes = engine.nodes.value_or(Settings::kMaxNodes) / kUsualNodesPerSecond;
  const double by_time = engine.turn_ms.value_or(Settings::kMaxTurnMs) / 1000.0;
  return std::max(kMinSeconds, std::min(by_nodes, by_time));
}

std::uint64_t tasks_for(std::uint64_t variants, double seconds_each) {
  const auto by_time = static_cast<std::uint64_t>(
      std::clamp<double>(variants * seconds_each / kTaskSeconds, kMinTasks, kMaxTasks));
  return std::min((variants - 1) / kMinTaskVariants + 1, by_time);
}

void check_within_reason(const Rule& rule, std::uint64_t variants, double seconds_each) {
  const double seconds = variants * seconds_each;
  if (variants <= kMaxVariants && seconds <= kYear) return;
  throw InputError(fmt::format(
      "{} has {}, which would take one engine about {}. Rate a narrower rule{}, or use --force to "
      "start anyway",
      rule.to_string(), counted(variants, "variant"), format_duration(seconds),
      variants <= kMaxVariants ? ", lower --nodes or --turn-ms" : ""));
}

void check_limit(std::string_view name, std::optional<std::uint64_t> limit, std::uint64_t most) {
  if (limit && (*limit < 1 || *limit > most)) {
    throw InputError(fmt::format("--{} must be from 1 to {}", name, with_commas(most)));
  }
}

}  // namespace

Settings Settings::of(const run::Plan& plan) {
  const run::Fields& fields = plan.fields();
  const auto limit = [&](const std::string& name) {
    return fields.has(name) ? std::optional(fields.number(name)) : std::nullopt;
  };
  return {fields.text("engine"), fields.text("engine-folder"), limit("nodes"), limit("turn-ms")};
}

void wish_for_scores(run::RunOptions& options, Settings engine, bool begins, bool force) {
  check_limit("nodes", engine.nodes, Settings::kMaxNodes);
  check_limit("turn-ms", engine.turn_ms, Settings::kMaxTurnMs);
  options.product = run::Product::scores;
  if (!engine.command.empty()) options.settings["engine"] = resolve_command(engine.command);
  if (begins) {
    if (engine.command.empty()) {
      throw InputError("a new run needs --engine, such as --engine ./pbrain-rapfi");
    }
    if (!engine.nodes && !engine.turn_ms) engine.turn_ms = Settings::kDefaultTurnMs;
    const std::uint64_t variants = count_variants(*options.rule);
    if (!force) check_within_reason(*options.rule, variants, seconds_per_position(engine));
    if (!options.tasks) options.tasks = tasks_for(variants, seconds_per_position(engine));
    options.settings["engine-folder"] = std::filesystem::current_path();
  }
  if (engine.nodes) options.settings["nodes"] = std::to_string(*engine.nodes);
  if (engine.turn_ms) options.settings["turn-ms"] = std::to_string(*engine.turn_ms);
}

}  // namespace jouseki::engine
