#include "run/stages/row_stage.h"

#include <algorithm>

#include "run/old_formats.h"

namespace jouseki::run {

RowStage::RowStage(const Plan& plan)
    : Stage(plan.tasks), plan_(plan), rows_(plan.counts()), total_rows_(plan.variants()) {
  for (const Ending& ending : plan.rule.endings()) {
    indexes_.emplace_back(ending, plan.depths[indexes_.size()].stored);
  }
}

const rows::RowIndex& RowStage::index_of(int moves) const {
  return indexes_[plan_.rule.ending(moves) - plan_.rule.endings().data()];
}

Span RowStage::row_at(double where) const {
  const std::uint64_t row = std::min(
      static_cast<std::uint64_t>(where * static_cast<double>(total_rows_)), total_rows_ - 1);
  return spans_of(rows_, row, row + 1).front();
}

double RowStage::share_of_rows(std::uint64_t rows) const {
  return static_cast<double>(rows) / static_cast<double>(total_rows_);
}

void RowStage::begin_assembly(result::Writer& result, const RunFolder& folder,
                              const StopFlag& stop) {
  for (const rows::RowIndex& index : indexes_) {
    const rows::PrefixTable table = rows::count_prefixes(index.ending(), index.depth(), stop);
    recount_old_run(folder, plan_, index.ending(), table, stop);
    result.write_prefixes(index.ending(), table);
  }
}

}  // namespace jouseki::run
