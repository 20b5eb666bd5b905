#include "rate/selection.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "result/checksum.h"
#include "result/format.h"
#include "run/checkpoint/shard.h"

namespace jouseki::rate {
namespace {

constexpr std::size_t kRowsInRecord = 1 << 16;

// Calls visit(some rows) for each record of the file.
template <class AllRows, class Visit>
void for_each_record(AllRows& rows, Visit visit) {
  for (auto& ending : rows) {
    for (std::size_t first = 0; first < ending.size(); first += kRowsInRecord) {
      visit(std::span(ending).subspan(first, std::min(kRowsInRecord, ending.size() - first)));
    }
  }
}

run::ShardId file_of(const run::RunFolder& folder, const run::Plan& plan) {
  return {folder.path() / result::kSelectionName, plan.fingerprint()};
}

}  // namespace

std::vector<std::uint64_t> Selection::counts() const {
  std::vector<std::uint64_t> sizes;
  sizes.reserve(rows.size());
  for (const std::vector<std::uint64_t>& ending : rows) sizes.push_back(ending.size());
  return sizes;
}

std::uint64_t Selection::variants() const {
  const std::vector<std::uint64_t> sizes = counts();
  return std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{0});
}

std::uint64_t Selection::checksum() const {
  std::uint64_t sum = 0;
  for (const auto& ending : rows) sum = result::crc64(bytes_of(std::span(ending)), sum);
  return sum;
}

std::optional<Selection> choose(const select::Source& source, const select::FilterOptions& options,
                                bool force, const select::OnProgress& on_progress) {
  if (!source.selection() && !options.narrows()) return {};
  const auto check_size = [&](std::uint64_t variants) {
    if (force || variants <= kMaxScores) return;
    throw TypedError(TooLong{false},
                     "the options leave more than " + counted(kMaxScores, "variant"));
  };
  select::Filter filter(source, options, on_progress);
  check_size(filter.estimate());

  const Rule& rule = source.rule();
  Selection selection{printable(filter.description()), Rows(rule.endings().size()),
                      filter.samples_matches(), options.unscored};
  const auto take = [&](const select::Batch& batch) {
    auto& own = selection.rows[rule.ending(batch.moves) - rule.endings().data()];
    own.insert(own.end(), batch.rows.begin(), batch.rows.end());
    check_size(selection.variants());
  };
  filter.for_each(
      "Selecting", [](select::Batch&) {}, take);
  if (selection.variants() == 0) {
    throw InputError("there is no variant to score, as the selection is empty");
  }
  return selection;
}

std::optional<Selection> selection_of(const result::Reader& result) {
  if (!result.selection()) return {};
  Selection selection{*result.selection(), {}};
  for (const Ending& ending : result.rule().endings()) {
    const int moves = ending.moves();
    result.read_rows(moves, 0, selection.rows.emplace_back(result.variants(moves)));
  }
  return selection;
}

void save_rows(const run::RunFolder& folder, const run::Plan& plan, const Rows& rows) {
  const run::ShardId file = file_of(folder, plan);
  run::ShardWriter writer(file, true);
  std::uint64_t variants = 0;
  for_each_record(rows, [&](std::span<const std::uint64_t> record) {
    writer.add(bytes_of(record));
    variants += record.size();
  });
  writer.publish(variants);
  sync_path(file.path);
}

Rows load_rows(const run::RunFolder& folder, const run::Plan& plan) {
  Rows rows(plan.counts.begin(), plan.counts.end());
  try {
    run::ShardReader reader(file_of(folder, plan));
    for_each_record(rows, [&](std::span<std::uint64_t> record) {
      std::memcpy(record.data(), reader.next(record.size_bytes()).data(), record.size_bytes());
    });
    reader.finish();
  } catch (const result::DamagedFile& damage) {
    // A job would take a DamagedFile for a task's file, and compute that task again.
    throw Error(std::string(damage.what()) +
                ". Repeat the command that began the run, which writes it again and keeps the "
                "finished tasks");
  }
  return rows;
}

}  // namespace jouseki::rate
