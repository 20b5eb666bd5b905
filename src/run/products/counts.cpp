// A run that only counts, and may tally. It walks every variant, and uses closed forms only to
// check what it has found.
//
// A task is a run of prefixes. Its shard has a list of counts for each ending that it touches, and
// after each list any tally of those variants.
#include <fmt/format.h>

#include <numeric>

#include "enumerate/prefixes.h"
#include "run/checkpoint/shards.h"
#include "run/products/division.h"
#include "run/products/products.h"
#include "tally/closed_form.h"
#include "tally/walk.h"

namespace jouseki::run {
namespace {

void check_against_closed_forms(const tally::Tally& found, const Rule& rule) {
  if (const auto how = tally::disagreement(found, rule.endings())) {
    throw Error(fmt::format(
        "the walk {}, so no result was written. This is a fault of jouseki or of the hardware; try "
        "again in a new folder",
        *how));
  }
}

class CountsProduct : public Product {
 public:
  CountsProduct(const RunFolder& folder, const Plan& plan)
      : Product(folder, plan, plan.by.empty() ? "Counting" : "Tallying"),
        shards_(files(), plan.fingerprint()) {}

  Trial try_piece(double where, const StopFlag& stop) override {
    const auto [prefix, share] = division().prefix_at(where);
    walk(prefix, stop);
    return {share};
  }

  std::function<void()> compute(std::uint64_t task, const StopFlag& stop) override {
    shards_.write(task, [&](ShardWriter& shard) {
      std::uint64_t variants = 0;
      for (const Slice& slice : division().slices(task)) {
        const auto [counts, tally] = walk(slice, stop);
        shard.add(bytes_of(std::span(counts)));
        const std::vector<std::uint64_t> cells = tally.cells();
        if (!cells.empty()) shard.add(bytes_of(std::span(cells)));
        variants = std::accumulate(counts.begin(), counts.end(), variants);
      }
      return variants;
    });
    return {};
  }

  std::uint64_t check(std::uint64_t task, CheckLevel level, const StopFlag& stop) const override {
    return shards_.check(task, level, stop);
  }

  void write_result(const StopFlag& stop, const OnStep& on_step) override {
    const auto result = begin_result();
    std::vector<rows::PrefixTable> tables;
    for (const Plan::Depths& depths : plan().depths) tables.push_back({depths.stored});
    tally::Tally tally(plan().by);
    assemble([&](std::uint64_t task) {
      stop.check();
      shards_.read(task, [&](ShardReader& shard) { add_task(task, shard, tables, tally); });
      on_step();
    });
    tally::Tally totals;
    for (std::size_t i = 0; i < tables.size(); ++i) {
      const Ending& ending = plan().rule.endings()[i];
      totals.add(ending.moves(), {}, tables[i].variants());
      result->write_prefixes(ending, tables[i]);
    }
    check_against_closed_forms(totals, plan().rule);
    if (tallies()) {
      check_against_closed_forms(tally, plan().rule);
      result->write_tally(tally);
    }
    result->finish();
  }

 private:
  // Listing the prefixes takes a while, and checking a shard does not need them.
  const Division& division() { return division_ ? *division_ : division_.emplace(plan()); }

  bool tallies() const { return !plan().by.empty(); }

  tally::Walked walk(const Slice& slice, const StopFlag& stop) {
    const Ending& ending = plan().rule.endings()[slice.ending];
    const std::span<const Key> prefixes = division().prefixes_in(slice);
    if (tallies()) return tally::tally_under(ending, prefixes, plan().by, stop);
    return {enumerate::count_under(ending, prefixes, stop), tally::Tally()};
  }

  void add_task(std::uint64_t task, ShardReader& shard, std::vector<rows::PrefixTable>& tables,
                tally::Tally& tally) {
    for (const Slice& slice : division().slices(task)) {
      Unpacker record(shard.next(slice.size() * sizeof(std::uint64_t)));
      bool has_variants = false;
      for (const Key prefix : division().prefixes_in(slice)) {
        const auto variants = record.get<std::uint64_t>();
        tables[slice.ending].add(prefix, variants);
        has_variants |= variants > 0;
      }
      if (tallies() && has_variants) tally += next_tally(shard);
    }
  }

  // A record that makes no sense also fails the shard's checksum, which is tested after it.
  tally::Tally next_tally(ShardReader& shard) const {
    const ByteView record = shard.next();
    std::vector<std::uint64_t> cells(record.size() / sizeof(std::uint64_t));
    Unpacker numbers(record);
    for (std::uint64_t& cell : cells) cell = numbers.get<std::uint64_t>();
    return tally::Tally::of_cells(plan().by, cells).value_or(tally::Tally(plan().by));
  }

  Shards shards_;
  std::optional<Division> division_;
};

}  // namespace

std::unique_ptr<Product> make_counts(const RunFolder& folder, const Plan& plan) {
  return std::make_unique<CountsProduct>(folder, plan);
}

}  // namespace jouseki::run
