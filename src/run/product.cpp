#include "run/product.h"

#include "run/planner.h"

namespace jouseki::run {

Scrutiny scrutiny_of_result(const Plan& plan) {
  return estimated_bytes(plan) <= kMaxBytesChecked ? Scrutiny::whole : Scrutiny::ends;
}

std::vector<result::hdf5::CountRow> Storage::totals() const {
  std::vector<result::hdf5::CountRow> rows;
  for (const std::uint64_t variants : plan_.counts()) {
    rows.push_back({std::uint64_t(plan_.rule.endings()[rows.size()].moves()), variants});
  }
  return rows;
}

std::unique_ptr<Storage> make_storage(const RunFolder& folder, const Plan& plan) {
  return plan.split ? make_segment_storage(folder, plan) : make_shard_storage(folder, plan);
}

}  // namespace jouseki::run
