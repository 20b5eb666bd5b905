#include "run/old_formats.h"

#include <algorithm>

#include "enumerate/prefixes.h"
#include "jouseki/count.h"
#include "jouseki/error.h"
#include "result/format.h"
#include "result/old_formats.h"
#include "run/sizes.h"

namespace jouseki::run {
namespace {

constexpr const char* kCountTasks = "count-tasks";

std::uint64_t old_count_tasks(const Plan& plan) {
  if (plan.product == kCounts) return plan.tasks;
  const std::uint64_t variants = count_variants(plan.rule);
  return std::min(walked_prefixes(plan),
                  std::clamp<std::uint64_t>(variants >> 33, variants >> 30 > 0 ? 8 : 1, 4096));
}

// The reverse of upgrade_plan().
Plan as_it_was_written(const Plan& plan, int format) {
  Fields fields = plan.saved();
  fields.erase("split");
  fields.set("format", format);
  fields.set(kCountTasks, old_count_tasks(plan));
  if (fields.has("game") && fields.text("game") == "renju") fields.erase("game");
  return Plan(fields);
}

bool has_any(const TaskFiles& files) { return std::ranges::count(files.present(), true) > 0; }

}  // namespace

Fields upgrade_plan(Fields fields) {
  if (!fields.has(kCountTasks)) return fields;
  fields.erase(kCountTasks);
  fields.set("split", fields.number("format") == result::kOneFileFormat ? 0 : 1);
  if (fields.text("product") == "scores" && !fields.has("game")) fields.set("game", "renju");
  return fields;
}

std::optional<Plan> old_plan_of_tasks(const RunFolder& folder, const Plan& plan) {
  for (const int format : plan.split ? std::vector{result::kOldSplitFormat, result::kSplitFormat}
                                     : std::vector{result::kOneFileFormat}) {
    Plan old = as_it_was_written(plan, format);
    if (folder.has_tasks_of(old)) return old;
  }
  return {};
}

bool is_old(const Plan& plan) { return plan.saved().has(kCountTasks); }

bool has_old_segment_names(const Plan& plan) {
  return plan.saved().number("format") == result::kOldSplitFormat;
}

bool is_old_assembly(std::string_view name) {
  return name.starts_with("assembly-") && name.ends_with(".shard");
}

void recount_old_run(const RunFolder& folder, const Plan& plan, const Ending& ending,
                     const rows::PrefixTable& table, const StopFlag& stop) {
  if (is_old(plan) && has_any(folder.shards(kCounts, plan.saved().number(kCountTasks))) &&
      table.counts != enumerate::count_under(ending, table.prefixes, stop)) {
    throw Error("the walk and the closed form disagree about the prefixes of " +
                ending.to_string() + ". This is a fault of jouseki or of the hardware");
  }
}

JobRecord load_old_job(const Fields& fields) {
  const std::uint64_t started_ms = fields.number("started-ms");
  const std::uint64_t ended_ms = fields.number("ended-ms");
  return {
      .invocation = {"", "", "jouseki"},
      .parts = fields.number("parts"),
      .started_ms = started_ms,
      .ended = ended_ms != 0,
      .seconds = static_cast<double>(std::max(ended_ms, started_ms) - started_ms) / 1000,
      .ranks = std::vector(fields.number("ranks"), RankShare{"", fields.number("threads"), ""})};
}

}  // namespace jouseki::run
