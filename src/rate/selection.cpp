#include "rate/selection.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "result/checksum.h"
#include "result/format.h"

namespace jouseki::run {
namespace {

constexpr std::size_t kRowsInRecord = 1 << 16;

// Calls visit(some rows) for each record of the file.
template <class Rows, class Visit>
void for_each_record(Rows& rows, Visit visit) {
  for (auto& ending : rows) {
    for (std::size_t first = 0; first < ending.size(); first += kRowsInRecord) {
      visit(std::span(ending).subspan(first, std::min(kRowsInRecord, ending.size() - first)));
    }
  }
}

}  // namespace

Selection Selection::of(const SelectedRows& rows, std::string description) {
  Selection selection{std::move(description), {}};
  for (const std::vector<std::uint64_t>& ending : rows) {
    selection.counts.push_back(ending.size());
    selection.checksum = result::crc64(bytes_of(std::span(ending)), selection.checksum);
  }
  return selection;
}

std::uint64_t Selection::variants() const {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

bool are_same_variants(const std::optional<Selection>& a, const std::optional<Selection>& b) {
  return a && b ? a->counts == b->counts && a->checksum == b->checksum : !a && !b;
}

void save_rows(const ShardId& file, const SelectedRows& rows) {
  ShardWriter writer(file, true);
  std::uint64_t variants = 0;
  for_each_record(rows, [&](std::span<const std::uint64_t> record) {
    writer.add(bytes_of(record));
    variants += record.size();
  });
  writer.publish(variants);
  sync_path(file.path);
}

SelectedRows load_rows(const ShardId& file, const Selection& selection) {
  SelectedRows rows(selection.counts.begin(), selection.counts.end());
  try {
    ShardReader reader(file);
    for_each_record(rows, [&](std::span<std::uint64_t> record) {
      std::memcpy(record.data(), reader.next(record.size_bytes()).data(), record.size_bytes());
    });
    reader.finish();
  } catch (const result::DamagedFile& damage) {
    // As a DamagedFile it would be taken for a task's, which can be computed again.
    throw Error(std::string(damage.what()) +
                ". Repeat the command that began the run, which writes it again and keeps the "
                "finished tasks");
  }
  return rows;
}

}  // namespace jouseki::run
