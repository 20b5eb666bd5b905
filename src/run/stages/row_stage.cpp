#include "run/stages/row_stage.h"

#include <algorithm>

#include "enumerate/prefixes.h"

namespace jouseki::run {

RowStage::RowStage(const Plan& plan, std::string_view activity)
    : Stage(plan.tasks, activity), plan_(plan) {
  for (const Ending& ending : plan.rule.endings()) {
    indexes_.emplace_back(ending, plan.depths[indexes_.size()].stored);
  }
}

void RowStage::begin_assembly(result::Writer& result, const RunFolder& folder,
                              const StopFlag& stop) {
  // Only a release before 1.2 leaves shards of counts. Its tasks were not held to the closed form,
  // so the walk counts again. That takes a fraction of the time that the assembly will.
  const bool inherited =
      std::ranges::count(Shards(folder, plan_, Product::counts).present(), true) > 0;
  for (const rows::RowIndex& index : indexes_) {
    const rows::PrefixTable table = rows::count_prefixes(index.ending(), index.depth(), stop);
    if (inherited && table.counts != enumerate::count_under(index.ending(), table.prefixes, stop)) {
      throw Error("the walk and the closed form disagree about the prefixes of " +
                  index.ending().to_string() + ". This is a fault of jouseki or of the hardware");
    }
    result.write_prefixes(index.ending(), table);
  }
}

}  // namespace jouseki::run
