#include "run/stages/row_stage.h"

#include <algorithm>

#include "run/stages/count_stage.h"

namespace jouseki::run {

RowStage::RowStage(const Plan& plan, std::string_view activity)
    : Stage(plan.tasks, activity), plan_(plan) {
  for (const Ending& ending : plan.rule.endings()) {
    indexes_.emplace_back(ending, plan.depths[indexes_.size()].stored);
  }
}

void RowStage::begin_assembly(result::Writer& result, const RunFolder& folder,
                              const StopFlag& stop) {
  // A release before 1.2 held its rows to shards of counts. For those rows, they confirm ours.
  if (const Shards counted(folder, plan_, Product::counts);
      std::ranges::count(counted.present(), true) > 0) {
    CountStage(plan_).confirm_closed_form(counted, stop);
  }
  for (const rows::RowIndex& index : indexes_) {
    result.write_prefixes(index.ending(),
                          rows::count_prefixes(index.ending(), index.depth(), stop));
  }
}

}  // namespace jouseki::run
