#include "run/admission.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/typed_error.h"
#include "base/units.h"
#include "jouseki/count.h"
#include "result/reader.h"

namespace jouseki::run {
namespace {

std::optional<std::string> text_of(std::optional<std::uint64_t> number) {
  return number ? std::optional(std::to_string(*number)) : std::nullopt;
}

void check_same_run(const RunFolder& folder, const Plan& plan, const RunOptions& options) {
  const Rule& rule = options.rule ? *options.rule : plan.rule;
  if (const Board board = options.board.value_or(rule.board());
      rule != plan.rule || board != plan.rule.board()) {
    throw InputError(
        fmt::format("{} holds a run of {} on board {}, not {} on board {}; ask for the same, or "
                    "use another folder",
                    folder.name(), plan.rule.to_string(), plan.rule.board().size(),
                    rule.to_string(), board.size()));
  }
  const std::string refusal = folder.name() + " holds a run of other options";
  // Enumerating a rule leaves the product open, but must not resume a run of scores.
  const Product wanted =
      options.product.value_or(options.rule && plan.engine ? Product::positions : plan.product);
  if (wanted != plan.product) throw TypedError(OtherProduct{plan.product, wanted}, refusal);

  const auto compare = [&](const char* name, const std::optional<std::string>& has,
                           const std::optional<std::string>& asked) {
    if (asked && asked != has) throw TypedError(OtherSetting{name, has, *asked}, refusal);
  };
  if (const auto& engine = plan.engine) {
    if (!options.engine.command.empty()) compare("engine", engine->command, options.engine.command);
    compare("nodes", text_of(engine->nodes), text_of(options.engine.nodes));
    compare("turn-ms", text_of(engine->turn_ms), text_of(options.engine.turn_ms));
  }
  const int depth = plan.depths.back().stored;
  compare("prefix-depth", std::to_string(depth),
          std::to_string(options.prefix_depth.value_or(depth)));
  // A small rule may have had fewer tasks to give than were asked for.
  const RunOptions again{
      plan.rule, {}, plan.product, depth, options.tasks, plan.engine.value_or(options.engine)};
  if (options.tasks && options.tasks != plan.tasks && make_plan(again).tasks != plan.tasks) {
    compare("tasks", text_of(plan.tasks), text_of(options.tasks));
  }
}

// For a result that was copied here without its plan.
void check_bare_result(const RunFolder& folder, const RunOptions& options) {
  std::optional<result::Reader> result;
  try {
    result.emplace(folder.result());
  } catch (const Error&) {
    if (!options.rule) throw;
  }
  if (!result || result->selection()) return folder.check_unclaimed();  // which refuses it
  const Product product = result->has_scores()      ? Product::scores
                          : result->has_positions() ? Product::positions
                                                    : Product::counts;
  const result::hdf5::File& file = result->file();
  const engine::Settings engine{file.text("engine").value_or(""),
                                {},
                                file.integer("engine_nodes"),
                                file.integer("engine_turn_ms")};
  const int depth = result->prefixes(result->rule().moves()).depth;
  check_same_run(folder, make_plan({result->rule(), {}, product, depth, options.tasks, engine}),
                 options);
}

void check_time(const Plan& plan) {
  constexpr std::uint64_t kMaxScores = 100'000'000;
  constexpr double kYear = 365.25 * 86'400;
  const std::uint64_t variants = count_variants(plan.rule);
  const double seconds = estimated_engine_seconds(plan);
  if (!plan.engine || (variants <= kMaxScores && seconds <= kYear)) return;
  throw TypedError(
      TooLong{variants <= kMaxScores},
      fmt::format("{} has {}, which would take one engine about {}", plan.rule.to_string(),
                  counted(variants, "variant"), format_duration(seconds)));
}

void check_result_opens(const RunFolder& folder, const Plan& plan) {
  try {
    const result::Reader result(folder.result());
    if (result.rule() == plan.rule && result.variants() == count_variants(plan.rule)) return;
    throw Error(folder.name() + " has a result that is not its run's");
  } catch (const Error& error) {
    throw Error(
        fmt::format("{}. To compute it again, move the file away and resume", error.what()));
  }
}

}  // namespace

std::optional<Plan> admit(const RunFolder& folder, const RunOptions& options, bool force) {
  if (!folder.plan()) {
    if (folder.finished()) {
      check_bare_result(folder, options);
      return {};
    }
    if (!options.rule) throw TypedError(NoRun(), folder.name() + " holds no run");
    const Plan plan = make_plan(options);
    if (!force) check_time(plan);
    folder.check_unclaimed();
    if (!force) check_room(folder, plan);
    folder.begin(plan);
  }
  Plan plan = folder.plan().value();  // Another job may have begun the run first.
  check_same_run(folder, plan, options);
  if (!folder.finished()) return plan;
  check_result_opens(folder, plan);
  return {};
}

void check_room(const RunFolder& folder, const Plan& plan) {
  const double result = estimated_bytes(plan);
  const double needed = result + std::max(0.0, result - static_cast<double>(folder.shard_bytes()));
  const auto free = static_cast<double>(folder.free_bytes());
  if (needed <= free) return;
  throw TypedError(
      NoSpace{plan.product},
      fmt::format("not enough space for {}: the result takes about {}, and with its checkpoints "
                  "the run needs {}, but only {} is free",
                  folder.name(), format_bytes(result), format_bytes(needed), format_bytes(free)));
}

}  // namespace jouseki::run
