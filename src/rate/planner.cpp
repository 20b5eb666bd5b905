#include "rate/planner.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "rate/scores.h"
#include "rate/settings.h"
#include "result/origin.h"
#include "run/admission.h"
#include "run/old_formats.h"

namespace jouseki::rate {
namespace {

// A stop loses the tasks that are under way, so tasks should be short. But a rank's engines share
// one task at a time, so a task needs several positions however slow they are.
std::uint64_t usual_tasks(scores::Effort effort, std::uint64_t variants) {
  constexpr double kTaskSeconds = 4;
  constexpr std::uint64_t kMinTaskVariants = 32;
  const double by_time = std::clamp<double>(estimated_seconds(effort, variants) / kTaskSeconds,
                                            run::kMinDefaultTasks, 100'000);
  return std::min((variants - 1) / kMinTaskVariants + 1, static_cast<std::uint64_t>(by_time));
}

// A large job gets more tasks, but only while each has more positions than a rank has engines.
std::uint64_t default_tasks(const run::Request& request, scores::Effort effort,
                            std::uint64_t variants) {
  const std::uint64_t useful = (variants - 1) / request.threads + 1;
  return run::doubled_until(usual_tasks(effort, variants),
                            std::min(request.tasks_to_share, useful));
}

run::Plan plan_scores(const run::Request& request, const engine::Settings& engine,
                      const std::optional<Selection>& selection) {
  run::Fields fields = run::outline(request);
  Settings{engine, selection ? std::optional(selection->checksum()) : std::nullopt}.add_to(fields);
  if (selection) {
    fields.set("selection", selection->description);
    for (std::size_t i = 0; i < selection->rows.size(); ++i) {
      fields.set(fmt::format("selected-{}", request.rule->endings()[i].moves()),
                 selection->rows[i].size());
    }
  }
  const std::uint64_t variants = run::Plan(fields).variants();
  fields.set(
      "tasks",
      std::min(request.tasks.value_or(default_tasks(request, engine.effort, variants)), variants));
  return run::Plan(fields);
}

engine::Settings with_defaults(const engine::Settings& engine) {
  if (engine.command.empty()) throw TypedError(NoEngine(), "a new run needs an engine");
  return engine.with_defaults();
}

void check_time(const run::Plan& plan, scores::Effort effort) {
  constexpr double kYear = 365.25 * 86'400;
  const std::uint64_t variants = plan.variants();
  const double seconds = estimated_seconds(effort, variants);
  if (variants <= kMaxScores && seconds <= kYear) return;
  throw TypedError(TooLong{variants <= kMaxScores},
                   fmt::format("{} has {}, which would take one engine about {}",
                               plan.selection ? "the selection" : plan.rule.to_string(),
                               counted(variants, "variant"), format_duration(seconds)));
}

// Whether the plan holds another sample of the same size from the same variants. Release 1.6 drew
// such a sample in another way, and its run goes on with the rows that it stored. If that sample is
// of unscored variants, nothing shows whether the scores have changed, so the options must suffice.
bool has_equal_sample(const run::Plan& plan, const Selection& wanted) {
  return wanted.samples_matches && plan.selection &&
         scores::without_folders(*plan.selection) == wanted.description &&
         plan.variants() == wanted.variants() && (!wanted.unscored || run::is_old(plan));
}

void check_stored_sample(const run::RunFolder& folder, const run::Plan& plan) {
  try {
    if (!folder.has_result()) load_rows(folder, plan);
  } catch (const Error&) {
    throw Error(folder.name() +
                " has lost its sample, which only the release that began the run can draw again; "
                "repeat the command with that release, or use another folder");
  }
}

void check_same_variants(const run::RunFolder& folder, const run::Plan& plan,
                         const std::optional<Selection>& wanted) {
  if (is_for(plan, wanted)) return;
  if (wanted && has_equal_sample(plan, *wanted)) return check_stored_sample(folder, plan);
  throw InputError(fmt::format(
      "{} holds a run of other variants: {} ({}); ask for the same, resume it, or use another "
      "folder",
      folder.name(), plan.selection ? printable(*plan.selection) : "the whole rule",
      with_commas(plan.variants())));
}

}  // namespace

run::Plan Planner::new_plan(const run::Request& request) const {
  if (request.product != kScores) return run::Planner::new_plan(request);
  const engine::Settings engine = with_defaults(options_.value().engine);
  run::Plan plan = plan_scores(request, engine, options_->selection);
  if (!request.force) check_time(plan, engine.effort);
  return plan;
}

run::Plan Planner::plan_of(const result::Reader& result, const run::Request& request) const {
  const std::optional<result::ScoredBy> by = result::scored_by(result);
  if (!by) return run::Planner::plan_of(result, request);
  return plan_scores(run::request_behind(result, request),
                     with_defaults({by->command, {}, by->effort, by->ruleset}),
                     selection_of(result));
}

void Planner::check_settings(const run::RunFolder& folder, const run::Plan& plan) const {
  if (!options_) return;
  check_same_variants(folder, plan, options_->selection);

  const engine::Settings has = Settings::of(plan).engine;
  const engine::Settings& asked = options_->engine;
  const auto text_of = [](std::uint64_t limit) {
    return limit > 0 ? std::optional(std::to_string(limit)) : std::nullopt;
  };
  if (!asked.command.empty()) run::check_setting(folder, "engine", has.command, asked.command);
  run::check_setting(folder, "nodes", text_of(has.effort.nodes), text_of(asked.effort.nodes));
  run::check_setting(folder, "turn-ms", text_of(has.effort.milliseconds),
                     text_of(asked.effort.milliseconds));
  run::check_setting(folder, "game", std::string(name_of(has.ruleset)),
                     std::string(name_of(asked.ruleset)));
}

std::unique_ptr<run::Product> Planner::product(const run::RunFolder& folder,
                                               const run::Plan& plan) const {
  if (plan.product != kScores) return run::Planner::product(folder, plan);
  const bool has_rows = options_ && options_->selection && is_for(plan, options_->selection);
  return make_scores(folder, plan, has_rows ? &options_->selection->rows : nullptr);
}

std::optional<scores::Ruleset> ruleset_of_run(const run::RunFolder& folder) {
  if (const std::optional<run::Plan> plan = folder.plan()) {
    if (plan->product != kScores) return {};
    return Settings::of(*plan).engine.ruleset;
  }
  try {
    const auto by = result::scored_by(result::Reader(folder.result()));
    return by ? std::optional(by->ruleset) : std::nullopt;
  } catch (const Error&) {
    return {};  // If the folder has a result that cannot be read, the job will say so.
  }
}

}  // namespace jouseki::rate
