#include "run/product.h"

#include <utility>

#include "base/progress.h"
#include "run/old_formats.h"
#include "run/sizes.h"

namespace jouseki::run {

Product::Product(const RunFolder& folder, const Plan& plan, std::string activity)
    : folder_(folder), plan_(plan), files_(folder.files_of(plan)), activity_(std::move(activity)) {}

Estimate Product::estimate() const { return {estimated_bytes(plan_)}; }

std::vector<result::hdf5::CountRow> Product::totals() const {
  std::vector<result::hdf5::CountRow> rows;
  rows.reserve(plan_.counts.size());
  for (const std::uint64_t variants : plan_.counts) {
    rows.push_back({std::uint64_t(plan_.rule.endings()[rows.size()].moves()), variants});
  }
  return rows;
}

std::unique_ptr<result::Writer> Product::begin_result() const {
  auto result =
      std::make_unique<result::Writer>(folder_.result(), plan_.rule, totals(), plan_.chunk_rows,
                                       plan_.split ? result::kSplitFormat : result::kOneFileFormat);
  result->set("tasks", static_cast<std::int64_t>(plan_.tasks));
  if (!plan_.split) result->set("has_positions", plan_.product == kCounts ? 0 : 1);
  return result;
}

void Product::write_prefixes(result::Writer& result, const StopFlag& stop) const {
  for (std::size_t i = 0; i < plan_.depths.size(); ++i) {
    const Ending& ending = plan_.rule.endings()[i];
    const rows::PrefixTable table = rows::count_prefixes(ending, plan_.depths[i].stored, stop);
    recount_old_run(folder_, plan_, ending, table, stop);
    result.write_prefixes(ending, table);
  }
}

void Product::assemble(const std::function<void(std::uint64_t)>& copy) const {
  Progress progress("Assembling", 0, plan_.tasks);
  for (std::uint64_t task = 0; task < plan_.tasks; ++task) {
    copy(task);
    progress.advance();
    progress.show();
  }
}

}  // namespace jouseki::run
