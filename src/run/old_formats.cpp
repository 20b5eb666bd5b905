#include "run/old_formats.h"

#include <algorithm>

#include "enumerate/prefixes.h"
#include "jouseki/error.h"

namespace jouseki::run {
namespace {

bool has_any(const TaskFiles& files) { return std::ranges::count(files.present(), true) > 0; }

}  // namespace

std::uint64_t old_count_tasks(std::uint64_t variants) {
  return std::clamp<std::uint64_t>(variants >> 33, variants >> 30 > 0 ? 8 : 1, 4096);
}

void recount_old_run(const RunFolder& folder, const Plan& plan, const Ending& ending,
                     const rows::PrefixTable& table, const StopFlag& stop) {
  if (has_any(folder.shards(name_of(Product::counts), plan.count_tasks)) &&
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

Plan fit_to_old_segments(const RunFolder& folder, const Plan& plan) {
  Plan old = plan;
  old.old_segment_names = true;
  return plan.split && has_any(folder.files_of(old)) ? old : plan;
}

}  // namespace jouseki::run
