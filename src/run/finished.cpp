#include "run/finished.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/units.h"
#include "result/old_formats.h"
#include "run/sizes.h"

namespace jouseki::run {
namespace {

// The first way in which the result is not the plan's, if there is one.
std::optional<std::string> difference(const result::Reader& result, const Product& product) {
  const Plan& plan = product.plan();
  if (result.rule() != plan.rule) {
    return fmt::format("it is of {} on board {}", result.rule().to_string(),
                       result.rule().board().size());
  }
  if (!result.made_by_a_run()) return "it is an exported subset";
  if (result.variants() != plan.variants()) {
    return "it has " + counted(result.variants(), "variant");
  }
  if (result.selection().has_value() != plan.selection.has_value()) return "it has other variants";
  if (product_of(result) != plan.product) {
    return fmt::format("it has {}, and the run is for {}", product_of(result), plan.product);
  }
  if (const Properties by = result.tallied(); by != plan.by) {
    return by.empty() ? "it has no tally" : "it has a tally by " + to_string(by);
  }
  if ((result.split() != nullptr) != plan.split) {
    return plan.split ? "it is not split" : "it is split";
  }
  if (result.file().integer("tasks") != static_cast<std::int64_t>(plan.tasks)) {
    return "it was made in other tasks";
  }
  for (std::size_t i = 0; i < plan.depths.size() && !plan.selection; ++i) {
    if (result.prefix_depth(plan.rule.endings()[i].moves()) != plan.depths[i].stored) {
      return "its prefixes have another depth";
    }
  }
  if (plan.split && plan_within(result).fingerprint() != plan.fingerprint()) {
    return "it has another plan";
  }
  return product.difference(result);
}

}  // namespace

Plan plan_within(const result::Reader& result) {
  const auto fields = Fields::parse(result.file().text("plan").value_or(""));
  if (!fields) throw result::DamagedFile(result.path(), "is damaged: its plan fails its checksum");
  return Plan(*fields);
}

void check_result_file(const result::Reader& result, CheckLevel level, const Planner& planner) {
  result::check_virtual_datasets(result);
  if (result.split() != nullptr) plan_within(result);
  if (level == CheckLevel::data) result.check_data();
  const auto folder = RunFolder::around(result.path());
  const auto plan = folder ? folder->plan() : std::nullopt;
  if (!plan) return;
  if (const auto how = difference(result, *planner.product(*folder, *plan))) {
    throw Error(fmt::format("{} has a result that is not its run's: {}", folder->name(), *how));
  }
}

CheckLevel check_level_of(const result::Reader& result) {
  return file_size(result.path()) <= kMaxBytesChecked ? CheckLevel::data : CheckLevel::headers;
}

CheckLevel check_level_of(const Plan& plan) {
  return estimated_bytes(plan) <= kMaxBytesChecked ? CheckLevel::data : CheckLevel::headers;
}

std::string with_remedy(const Error& damage, const Plan& plan) {
  return fmt::format("{}. To {} it again, move the file away and resume", damage.what(),
                     plan.split ? "write" : "compute");
}

std::vector<std::string> damaged_segments(const result::Reader& result, CheckLevel level) {
  std::vector<std::string> damaged;
  for (const result::SegmentId& id : result.split()->segments()) {
    try {
      const auto segment = result.split()->open(id);
      if (level == CheckLevel::data) segment->check_data(kNeverStop);
    } catch (const result::DamagedFile& damage) {
      damaged.emplace_back(damage.what());
    }
  }
  return damaged;
}

}  // namespace jouseki::run
