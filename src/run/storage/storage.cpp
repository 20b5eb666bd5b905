#include "run/storage/storage.h"

#include "jouseki/count.h"

namespace jouseki::run {

std::vector<result::hdf5::CountRow> Storage::totals() const {
  std::vector<result::hdf5::CountRow> rows;
  for (const Ending& ending : plan_.rule.endings()) {
    rows.push_back({std::uint64_t(ending.moves()), count(ending).variants});
  }
  return rows;
}

std::unique_ptr<Storage> make_storage(const RunFolder& folder, const Plan& plan) {
  return plan.split ? make_segment_storage(folder, plan) : make_shard_storage(folder, plan);
}

}  // namespace jouseki::run
