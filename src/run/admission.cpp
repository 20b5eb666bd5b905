#include "run/admission.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/folder.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "run/finished.h"
#include "run/old_formats.h"
#include "run/sizes.h"

namespace jouseki::run {
namespace {

std::string other_options(const RunFolder& folder) {
  return folder.name() + " holds a run of other options";
}

void check_same_run(const RunFolder& folder, const Plan& plan, const Request& request,
                    const Planner& planner) {
  const Rule& rule = request.rule ? *request.rule : plan.rule;
  if (const Board board = request.board.value_or(rule.board());
      rule != plan.rule || board != plan.rule.board()) {
    throw InputError(
        fmt::format("{} holds a run of {} on board {}, not {} on board {}; ask for the same, or "
                    "use another folder",
                    folder.name(), plan.rule.to_string(), plan.rule.board().size(),
                    rule.to_string(), board.size()));
  }
  // A request that gives a rule and no product may resume a run of counts, but of nothing else.
  const std::string wanted = request.product.value_or(
      request.rule && !plan.needs_only_the_walk() ? kPositions : plan.product);
  if (wanted != plan.product) {
    throw TypedError(OtherProduct{plan.product, wanted}, other_options(folder));
  }
  if (request.split.value_or(plan.split) != plan.split) {
    throw TypedError(OtherLayout{plan.split}, other_options(folder));
  }
  if (!request.by.empty()) {
    check_setting(folder, "by", plan.by.empty() ? std::nullopt : std::optional(to_string(plan.by)),
                  to_string(request.by));
  }
  planner.check_settings(folder, plan);

  const int depth = plan.depths.back().stored;
  check_setting(folder, "prefix-depth", std::to_string(depth),
                std::to_string(request.prefix_depth.value_or(depth)));
  // A small rule may have had fewer tasks to give than were asked for.
  if (request.tasks && request.tasks != plan.tasks &&
      std::min(*request.tasks, most_tasks(plan)) != plan.tasks) {
    check_setting(folder, "tasks", std::to_string(plan.tasks), std::to_string(*request.tasks));
  }
}

// For a result that was copied here without its plan.
Plan plan_of_bare_result(const RunFolder& folder, const Request& request, const Planner& planner) {
  std::optional<result::Reader> result;
  try {
    result.emplace(folder.result(), result::Segments::unchecked);
  } catch (const Error&) {
    if (!request.rule) throw;
  }
  if (!result || !result->made_by_a_run()) {
    folder.check_unclaimed(false);  // This throws, unless another job has just begun a run here.
    return folder.plan().value();
  }
  return result->split() != nullptr ? plan_within(*result) : planner.plan_of(*result, request);
}

void check_chunks(const Plan& plan) {
  const std::uint64_t chunks = chunks_in_a_file(plan);
  if (chunks <= result::kMaxChunks) return;
  throw TypedError(
      TooManyChunks{plan.split},
      fmt::format("{} would put {} in one file, and HDF5 allows {}", plan.rule.to_string(),
                  counted(chunks, "chunk"), with_commas(result::kMaxChunks)));
}

// A folder may have lost its plan and kept its tasks. The request may have begun that run in a job
// of any size, so this tries each plan that it could have got.
std::optional<Plan> plan_of_tasks(const RunFolder& folder, Request request,
                                  const Planner& planner) {
  request.fit_to(1, 1);
  const Plan usual = planner.new_plan(request);
  for (; request.tasks_to_share < 2 * kMaxTasks; request.tasks_to_share *= 2) {
    if (Plan plan = planner.new_plan(request); folder.has_tasks_of(plan)) return plan;
  }
  return old_plan_of_tasks(folder, usual);
}

Plan first_plan(const RunFolder& folder, Request request, const Planner& planner) {
  Plan plan = planner.new_plan(request);
  if (!folder.path().empty() && folder.has_task_folder()) {
    // A run that has shards is in one file, however large it is.
    if (!request.split && folder.has_shards()) request.split = false;
    plan = plan_of_tasks(folder, request, planner).value_or(plan);
  }
  check_chunks(plan);
  return plan;
}

// In a folder that has lost its plan, a new run would write over the shards of any other.
void check_shards_are_kept(const RunFolder& folder, const Plan& plan) {
  if (!folder.has_shards() || folder.has_tasks_of(plan) || folder.plan()) return;
  throw InputError(
      folder.name() +
      " has no plan, and its finished tasks are not of this run. To keep them, repeat the command "
      "that began theirs, from the same working folder. Otherwise delete its folder shards");
}

// Whether no task needs doing.
bool result_is_whole(const RunFolder& folder, const Plan& plan, const Planner& planner) {
  std::optional<result::Reader> result;
  try {
    result.emplace(folder.result(), result::Segments::unchecked);
    check_result_file(*result, check_level_of(*result), planner);
  } catch (const Error& error) {
    throw Error(with_remedy(error, plan));
  }
  return !plan.split || damaged_segments(*result, check_level_of(plan)).empty();
}

}  // namespace

Plan plan_for(const RunFolder& folder, const Request& request, const Planner& planner) {
  if (folder.path().empty()) return first_plan(folder, request, planner);
  std::optional<Plan> plan = folder.plan();
  if (!plan && folder.has_result()) plan = plan_of_bare_result(folder, request, planner);
  if (plan) {
    check_same_run(folder, *plan, request, planner);
    return *plan;
  }
  if (!request.rule) throw TypedError(NoRun(), folder.name() + " holds no run");
  return first_plan(folder, request, planner);
}

std::unique_ptr<Product> admit(const RunFolder& folder, const Request& request,
                               const Planner& planner) {
  // Both are read before the plan is, so that a run which another job begins meanwhile is compared
  // with the request too.
  const bool finished = folder.has_result();
  const bool begun = folder.plan().has_value();
  std::unique_ptr<Product> product = planner.product(folder, plan_for(folder, request, planner));
  if (finished) {
    if (result_is_whole(folder, product->plan(), planner)) return nullptr;
  } else if (!begun) {
    check_shards_are_kept(folder, product->plan());
    folder.check_unclaimed(product->plan().split);
    if (!request.force) check_room(*product);
  }
  if (!begun) {
    folder.begin(product->plan());
    // Another job may have begun the run first, and then its plan counts.
    product = planner.product(folder, plan_for(folder, request, planner));
  }
  product->write_inputs();
  product->check_inputs();
  return product;
}

void check_setting(const RunFolder& folder, const std::string& name,
                   const std::optional<std::string>& has, const std::optional<std::string>& asked) {
  if (asked && asked != has)
    throw TypedError(OtherSetting{name, has, *asked}, other_options(folder));
}

void check_room(const Product& product) {
  const RunFolder& folder = product.folder();
  const Plan& plan = product.plan();
  const double result = product.estimate().bytes;
  const auto missing = [&] {
    return static_cast<double>(std::ranges::count(product.files().present(), false));
  };
  const double needed = plan.split ? result * missing() / static_cast<double>(plan.tasks)
                                   : 2 * result - static_cast<double>(folder.shard_bytes());
  const auto free = static_cast<double>(folder.free_bytes());
  if (needed <= free) return;
  const bool stores_positions = plan.product == kPositions;
  throw TypedError(
      NoSpace{stores_positions, stores_positions && !plan.split},
      fmt::format("not enough space for {}: the result takes about {}, and {}the run needs {}, but "
                  "only {} is free",
                  folder.name(), format_bytes(result), plan.split ? "" : "with its checkpoints ",
                  format_bytes(needed), format_bytes(free)));
}

}  // namespace jouseki::run
