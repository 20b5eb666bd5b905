#include "run/admission.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/folder.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "run/finished.h"
#include "run/old_formats.h"

namespace jouseki::run {
namespace {

std::optional<std::string> text_of(std::optional<std::uint64_t> number) {
  return number ? std::optional(std::to_string(*number)) : std::nullopt;
}

void check_same_variants(const RunFolder& folder, const Plan& plan, const RunOptions& options) {
  if (!options.rule || are_same_variants(plan.selection, options.selection)) return;
  throw InputError(fmt::format(
      "{} holds a run of other variants: {} ({}); ask for the same, resume it, or use another "
      "folder",
      folder.name(), plan.selection ? printable(plan.selection->description) : "the whole rule",
      with_commas(plan.variants())));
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
  if (options.split && !plan.split) throw TypedError(NotSplit(), refusal);
  check_same_variants(folder, plan, options);

  const auto compare = [&](const char* name, const std::optional<std::string>& has,
                           const std::optional<std::string>& asked) {
    if (asked && asked != has) throw TypedError(OtherSetting{name, has, *asked}, refusal);
  };
  if (const auto& engine = plan.engine) {
    if (!options.engine.command.empty()) compare("engine", engine->command, options.engine.command);
    compare("nodes", text_of(engine->nodes), text_of(options.engine.nodes));
    compare("turn-ms", text_of(engine->turn_ms), text_of(options.engine.turn_ms));
    const scores::Ruleset ruleset = engine->ruleset_or_renju();
    compare("game", std::string(name_of(ruleset)),
            std::string(name_of(options.engine.ruleset.value_or(ruleset))));
  }
  const int depth = plan.depths.back().stored;
  compare("prefix-depth", std::to_string(depth),
          std::to_string(options.prefix_depth.value_or(depth)));
  // A small rule may have had fewer tasks to give than were asked for.
  const RunOptions again{plan.rule,     {},
                         plan.product,  depth,
                         options.tasks, plan.engine.value_or(options.engine),
                         plan.split,    plan.selection};
  if (options.tasks && options.tasks != plan.tasks && make_plan(again).tasks != plan.tasks) {
    compare("tasks", text_of(plan.tasks), text_of(options.tasks));
  }
}

// For a result that was copied here without its plan. Only that of a split result is sure to be the
// run's own in every field.
Plan plan_of_bare_result(const RunFolder& folder, const RunOptions& options) {
  std::optional<result::Reader> result;
  try {
    result.emplace(folder.result(), result::Segments::unchecked);
  } catch (const Error&) {
    if (!options.rule) throw;
  }
  if (!result || !is_of_a_run(*result)) {
    folder.check_unclaimed(false);  // which refuses it
    return folder.plan().value();
  }
  if (result->split() != nullptr) return plan_within(*result);
  const auto selection = selection_of(*result);
  const auto depth =
      selection ? options.prefix_depth : result->prefix_depth(result->rule().moves());
  return make_plan({result->rule(),
                    {},
                    product_of(*result),
                    depth,
                    options.tasks,
                    engine_of(*result),
                    false,
                    selection});
}

void check_chunks(const Plan& plan) {
  const std::uint64_t chunks = chunks_in_a_file(plan);
  if (chunks <= result::kMaxChunks) return;
  throw TypedError(
      TooManyChunks{plan.split},
      fmt::format("{} would put {} in one file, and HDF5 allows {}", plan.rule.to_string(),
                  counted(chunks, "chunk"), with_commas(result::kMaxChunks)));
}

void check_time(const Plan& plan) {
  constexpr double kYear = 365.25 * 86'400;
  const std::uint64_t variants = plan.variants();
  const double seconds = estimated_engine_seconds(plan);
  if (!plan.engine || (variants <= kMaxScores && seconds <= kYear)) return;
  throw TypedError(TooLong{variants <= kMaxScores},
                   fmt::format("{} has {}, which would take one engine about {}",
                               plan.selection ? "the selection" : plan.rule.to_string(),
                               counted(variants, "variant"), format_duration(seconds)));
}

double share_missing(const RunFolder& folder, const Plan& plan) {
  return static_cast<double>(std::ranges::count(folder.files_of(plan).present(), false)) /
         static_cast<double>(plan.tasks);
}

// Whether no task needs doing. Ratings that were deleted are written again here.
bool result_is_whole(const RunFolder& folder, const Plan& plan) {
  std::optional<result::Reader> result;
  try {
    result.emplace(folder.result(), result::Segments::unchecked);
    check_result_file(*result, scrutiny_of_file(*result));
  } catch (const Error& error) {
    throw Error(with_remedy(error, plan));
  }
  check_ratings(*result);
  if (plan.engine && folder.plan() && !is_there(folder.ratings())) {
    write_ratings(*result, folder.ratings());
  }
  return damaged_segments(*result, scrutiny_of_result(plan)).empty();
}

// Leaves the folder with the plan's selection, if it has one, or throws Error.
void keep_selection(const RunFolder& folder, const Plan& plan, const RunOptions& options) {
  try {
    folder.selected_rows(plan);
  } catch (const Error&) {
    if (!options.selection) throw;
    save_rows(folder.selection(plan), options.selected);
  }
}

}  // namespace

Plan new_plan(const RunOptions& options) {
  Plan plan = make_plan(options);
  check_chunks(plan);
  return plan;
}

Plan plan_for(const RunFolder& folder, const RunOptions& options) {
  std::optional<Plan> plan = folder.plan();
  if (!plan && folder.has_result()) plan = plan_of_bare_result(folder, options);
  if (plan) {
    check_same_run(folder, *plan, options);
    return *plan;
  }
  if (!options.rule) throw TypedError(NoRun(), folder.name() + " holds no run");
  return fit_to_old_segments(folder, new_plan(options));
}

std::optional<Plan> admit(const RunFolder& folder, const RunOptions& options, bool force) {
  // Both come before the plan, so that a run which another job makes meanwhile is compared too.
  const bool finished = folder.has_result();
  const bool begun = folder.plan().has_value();
  Plan plan = plan_for(folder, options);
  if (finished) {
    if (result_is_whole(folder, plan)) return {};
  } else if (!begun) {
    if (!force) check_time(plan);
    folder.check_unclaimed(plan.split);
    if (!force) check_room(folder, plan);
  }
  if (!begun) {
    folder.begin(plan);
    plan = plan_for(folder, options);  // Another job may have begun the run first.
  }
  keep_selection(folder, plan, options);
  return plan;
}

void check_room(const RunFolder& folder, const Plan& plan) {
  const double result = estimated_bytes(plan);
  const double needed = plan.split ? result * share_missing(folder, plan)
                                   : 2 * result - static_cast<double>(folder.shard_bytes());
  const auto free = static_cast<double>(folder.free_bytes());
  if (needed <= free) return;
  const bool stores_positions = plan.product == Product::positions;
  throw TypedError(
      NoSpace{stores_positions, stores_positions && !plan.split},
      fmt::format("not enough space for {}: the result takes about {}, and {}the run needs {}, but "
                  "only {} is free",
                  folder.name(), format_bytes(result), plan.split ? "" : "with its checkpoints ",
                  format_bytes(needed), format_bytes(free)));
}

}  // namespace jouseki::run
