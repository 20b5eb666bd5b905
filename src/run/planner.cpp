#include "run/planner.h"

#include <algorithm>
#include <cassert>

#include "base/typed_error.h"
#include "enumerate/prefixes.h"
#include "jouseki/count.h"
#include "result/chunk.h"
#include "rows/prefix_table.h"
#include "run/old_formats.h"

namespace jouseki::run {
namespace {

constexpr std::uint64_t kMinDefaultTasks = 32;
// Chunks shrink to give a small rule its tasks, but not below this unless more were asked for.
constexpr std::uint64_t kMinDefaultChunk = 4096;

// Huge endings get finer prefixes, which keep counting tasks short.
int default_depth(const Ending& ending, Product product) {
  const double huge = product == Product::counts ? 1e14 : 1e12;
  const bool fine = static_cast<double>(count(ending).variants) > huge;
  return enumerate::deepest_within(ending, fine ? 1'000'000 : enumerate::kUsualPrefixes);
}

std::uint64_t bands_of(const Rule& rule, std::uint64_t chunk_rows) {
  std::uint64_t bands = 0;
  for (const Ending& ending : rule.endings())
    bands += (count(ending).variants - 1) / chunk_rows + 1;
  return bands;
}

// By default a task of the walk takes a core under a second.
std::uint64_t walk_tasks(std::uint64_t variants, Product product) {
  constexpr std::uint64_t kMaxDefaultTasks = 4096;
  return std::clamp(variants >> (product == Product::counts ? 33 : 31), kMinDefaultTasks,
                    kMaxDefaultTasks);
}

// Segments stay for good, so there are few, unless one would then take a core over half a minute to
// write again.
std::uint64_t segment_tasks(std::uint64_t variants) {
  constexpr std::uint64_t kFewSegments = 512;
  return std::max(std::clamp<std::uint64_t>(variants >> 29, kMinDefaultTasks, kFewSegments),
                  variants >> 36);
}

// A stop loses the tasks under way, so an engine's are short. But a rank's engines share one task
// at a time, so it needs several positions however slow they are.
std::uint64_t engine_tasks(const Plan& plan) {
  constexpr double kTaskSeconds = 4;
  constexpr std::uint64_t kMinTaskVariants = 32;
  const double by_time =
      std::clamp<double>(estimated_engine_seconds(plan) / kTaskSeconds, kMinDefaultTasks, 100'000);
  return std::min((plan.variants() - 1) / kMinTaskVariants + 1,
                  static_cast<std::uint64_t>(by_time));
}

engine::Settings with_defaults(engine::Settings engine) {
  if (engine.command.empty()) throw TypedError(NoEngine(), "a new run needs an engine");
  if (!engine.nodes && !engine.turn_ms) engine.turn_ms = engine::Settings::kDefaultTurnMs;
  // Plans and results name the game only if it is not renju.
  if (engine.ruleset == scores::Ruleset::renju) engine.ruleset.reset();
  if (engine.folder.empty()) engine.folder = std::filesystem::current_path();
  return engine;
}

}  // namespace

Plan make_plan(const RunOptions& options) {
  assert(options.rule && options.tasks != 0 && options.tasks <= kMaxTasks);
  Plan plan{*options.rule, options.product.value_or(Product::positions)};
  const Rule& rule = plan.rule;
  assert(!options.split || plan.product == Product::positions);
  plan.split = options.split;

  if (options.prefix_depth) rows::check_prefix_depth(rule, *options.prefix_depth);
  std::uint64_t prefixes = 0;
  for (const Ending& ending : rule.endings()) {
    const int usual = default_depth(ending, plan.product);
    const int stored = std::min(options.prefix_depth.value_or(usual), ending.moves() - 1);
    plan.depths.push_back({stored, std::max(stored, usual)});
    prefixes += enumerate::list_prefixes(ending, plan.depths.back().walked).size();
  }

  const std::uint64_t variants = count_variants(rule);
  const std::uint64_t tasks = options.tasks.value_or(
      plan.split ? segment_tasks(variants) : walk_tasks(variants, plan.product));
  plan.count_tasks = std::min(prefixes, old_count_tasks(variants));
  plan.chunk_rows = result::kChunkRows;
  switch (plan.product) {
    case Product::counts:
      plan.tasks = plan.count_tasks = std::min(tasks, prefixes);
      break;
    case Product::positions:
      while (plan.chunk_rows > (options.tasks ? 1 : kMinDefaultChunk) &&
             bands_of(rule, plan.chunk_rows) < tasks) {
        plan.chunk_rows /= 2;
      }
      plan.tasks = std::min(tasks, bands_of(rule, plan.chunk_rows));
      break;
    case Product::scores:
      plan.engine = with_defaults(options.engine);
      plan.selection = options.selection;
      plan.tasks = std::min(options.tasks.value_or(engine_tasks(plan)), plan.variants());
      break;
  }
  return plan;
}

std::uint64_t chunks_in_a_file(const Plan& plan) {
  if (plan.product == Product::counts || plan.selection) return 0;
  const std::uint64_t files = plan.split ? plan.tasks : 1;
  const std::uint64_t bands_in_a_file = (bands_of(plan.rule, plan.chunk_rows) - 1) / files + 1;
  std::uint64_t most = 0;
  for (const Ending& ending : plan.rule.endings()) {
    const std::uint64_t bands = std::min(bands_of(Rule(ending), plan.chunk_rows), bands_in_a_file);
    most = std::max(most, bands * ending.moves());
  }
  return most;
}

bool gains_from_split(const Plan& plan) {
  return plan.product == Product::positions && !plan.split && estimated_bytes(plan) > 250e6;
}

double estimated_table_bytes(const Plan& plan) {
  constexpr double kSegmentBytes = 5e3;
  double bytes = 20e3 + (plan.split ? kSegmentBytes * static_cast<double>(plan.tasks) : 0);
  for (std::size_t i = 0; i < plan.depths.size(); ++i) {
    bytes +=
        8.0 * static_cast<double>(rows::prefixes_at(plan.rule.endings()[i], plan.depths[i].walked));
  }
  return bytes;
}

double estimated_bytes(const Plan& plan) {
  // Scattered rows hardly compress, and each is in the selection, the result and the ratings.
  if (plan.selection) return 20e3 + 40.0 * static_cast<double>(plan.variants());
  double bytes = estimated_table_bytes(plan);
  if (plan.product == Product::counts) return bytes;
  for (const Ending& ending : plan.rule.endings()) {
    // Each parent costs about five compressed bytes, and each row and each chunk a little more.
    const auto rows = static_cast<double>(count(ending).variants);
    bytes += 5.0 * static_cast<double>(rows::prefixes_at(ending, ending.moves() - 1));
    bytes += rows * ending.moves() * (0.001 + 120.0 / static_cast<double>(plan.chunk_rows));
    if (plan.product == Product::scores) bytes += 10 * rows;
  }
  return bytes;
}

double estimated_engine_seconds(const Plan& plan) {
  constexpr double kUsualNodesPerSecond = 500e3;
  constexpr double kMinSeconds = 1e-3;  // for a position
  if (!plan.engine) return 0;
  const double by_nodes =
      plan.engine->nodes.value_or(engine::Settings::kMaxNodes) / kUsualNodesPerSecond;
  const double by_time = plan.engine->turn_ms.value_or(engine::Settings::kMaxTurnMs) / 1000.0;
  return plan.variants() * std::max(kMinSeconds, std::min(by_nodes, by_time));
}

}  // namespace jouseki::run
