#include "run/admission.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/units.h"
#include "jouseki/count.h"
#include "result/reader.h"

namespace jouseki::run {
namespace {

// The options of `rate` that a result records.
std::map<std::string, std::string> settings_of(const result::hdf5::File& result) {
  std::map<std::string, std::string> settings;
  if (const auto engine = result.text("engine")) settings["engine"] = *engine;
  if (const auto nodes = result.integer("engine_nodes")) settings["nodes"] = std::to_string(*nodes);
  if (const auto ms = result.integer("engine_turn_ms")) settings["turn-ms"] = std::to_string(*ms);
  return settings;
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
  const RunOptions made{result->rule(), {},
                        product,        result->prefixes(result->rule().moves()).depth,
                        options.tasks,  settings_of(result->file())};
  Plan::make(made).check(options, folder.name());
}

void check_result_opens(const RunFolder& folder, const Plan& plan) {
  try {
    const result::Reader result(folder.result());
    if (result.rule() == plan.rule() && result.variants() == count_variants(plan.rule())) return;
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
    if (!options.rule) {
      throw InputError(folder.name() +
                       " holds no run; begin one with 'jouseki enumerate RULE --out DIR'");
    }
    folder.check_unclaimed();
    const Plan plan = Plan::make(options);
    if (!force) check_room(folder, plan);
    folder.begin(plan.fields());
  }
  Plan plan(folder.plan().value());  // Another job may have begun the run first.
  plan.check(options, folder.name());
  if (!folder.finished()) return plan;
  check_result_opens(folder, plan);
  return {};
}

void check_room(const RunFolder& folder, const Plan& plan) {
  const double result = plan.estimated_bytes();
  const double needed = result + std::max(0.0, result - static_cast<double>(folder.shard_bytes()));
  const auto free = static_cast<double>(folder.free_bytes());
  if (needed <= free) return;
  throw InputError(fmt::format(
      "not enough space for {}: the result takes about {}, and with its checkpoints the run needs "
      "{}, but only {} is free. Make room{}, or use --force to start anyway",
      folder.name(), format_bytes(result), format_bytes(needed), format_bytes(free),
      plan.product() == Product::positions
          ? ", use --counts-only in a new folder to store no positions"
          : ""));
}

}  // namespace jouseki::run
