#include "report/runs/forecast.h"

#include <fmt/format.h>

#include "base/units.h"
#include "cli/hints.h"
#include "report/json.h"
#include "rules/names.h"
#include "run/admission.h"
#include "run/forecast.h"

namespace jouseki::cli {

void print_dry_run(const run::JobOptions& job, const run::Planner& planner,
                   std::string_view typed_rule, bool json) {
  const run::RunFolder folder(job.folder);
  run::Request request = job.request;
  request.force = true;  // A run that looks too large is just the one to ask about.
  const run::Plan plan = run::plan_for(folder, request, planner);
  StopFlag stop;
  const run::Forecast cost = run::forecast(*planner.product(folder, plan), stop);
  const std::uint64_t variants = plan.variants();
  if (json) {
    return print_json({{"rule", plan.rule.to_string()},
                       {"board", plan.rule.board().size()},
                       {"split", plan.split},
                       {"tasks_total", plan.tasks},
                       {"variants", variants},
                       {"bytes", cost.bytes},
                       {"peak_bytes", cost.peak_bytes},
                       {"core_seconds", cost.core_seconds},
                       {"samples", cost.samples}});
  }
  fmt::print("{}{} has {}, in {}.\n", plan.selection ? "The selection from " : "",
             rules::with_title(typed_rule, plan.rule), counted(variants, "variant"),
             counted(plan.tasks, "task"));
  fmt::print("Disk: about {} for the result, and {} at the peak", format_bytes(double(cost.bytes)),
             format_bytes(double(cost.peak_bytes)));
  if (!job.folder.empty()) fmt::print("; {} is free", format_bytes(double(folder.free_bytes())));
  fmt::print(
      ".\nTime: about {} on one core, or {} a task, {}.\n", format_duration(cost.core_seconds),
      format_duration(cost.core_seconds / double(plan.tasks)),
      cost.samples == 0
          ? "by the engine's limits: it scored nothing during the trial"
          : "by " + counted(cost.samples, "sample") + " here, without the file system's time");
  if (const auto advice = advice_on(plan)) fmt::print("{}\n", *advice);
}

}  // namespace jouseki::cli
