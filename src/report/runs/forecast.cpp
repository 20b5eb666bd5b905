#include "report/runs/forecast.h"

#include <fmt/format.h>

#include "base/units.h"
#include "rules/names.h"

namespace jouseki::report {
namespace {

std::string basis_of(const run::Forecast& cost) {
  if (cost.samples == 0) return "by the engine's limits: it scored nothing during the trial";
  std::string samples = "by " + counted(cost.samples, "sample") + " here";
  if (!cost.assembly_seconds) return samples;
  return samples + (cost.on_disk ? ", written to the run's file system"
                                 : ", written to memory and not to a disk");
}

std::string time_of(const run::Plan& plan, const run::Forecast& cost) {
  std::string text = fmt::format(
      "Time: about {} on one core, or {} a task, {}.\n", format_duration(cost.core_seconds()),
      format_duration(cost.task_seconds / static_cast<double>(plan.tasks)), basis_of(cost));
  if (cost.assembly_seconds) {
    text += fmt::format("Of that, one rank alone takes {} to {}.\n",
                        format_duration(*cost.assembly_seconds),
                        plan.split ? "write the tables" : "assemble the file");
  }
  return text;
}

}  // namespace

Json forecast_json(const run::Plan& plan, const run::Forecast& cost) {
  return {{"rule", plan.rule.to_string()},
          {"board", plan.rule.board().size()},
          {"split", plan.split},
          {"tasks_total", plan.tasks},
          {"variants", plan.variants()},
          {"bytes", cost.bytes},
          {"peak_bytes", cost.peak_bytes},
          {"core_seconds", cost.core_seconds()},
          {"assembly_seconds", cost.assembly_seconds ? Json(*cost.assembly_seconds) : Json()},
          {"samples", cost.samples}};
}

std::string forecast_text(const run::Plan& plan, const run::Forecast& cost,
                          std::string_view typed_rule, std::optional<std::uint64_t> free_bytes) {
  const auto size = [](std::uint64_t bytes) { return format_bytes(static_cast<double>(bytes)); };
  return fmt::format("{}{} has {}, in {}.\n", plan.selection ? "The selection from " : "",
                     rules::with_title(typed_rule, plan.rule), counted(plan.variants(), "variant"),
                     counted(plan.tasks, "task")) +
         fmt::format("Disk: about {} for the result, {}, and {} at the peak{}.\n", size(cost.bytes),
                     plan.split ? "which is split" : "in one file", size(cost.peak_bytes),
                     free_bytes ? "; " + size(*free_bytes) + " is free" : "") +
         time_of(plan, cost);
}

}  // namespace jouseki::report
