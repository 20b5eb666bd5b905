// A run that only counts. It walks every variant, as a check that needs no closed form.
//
// A task is a run of prefixes of about equal work. Its shard has a list of counts for each ending
// that it touches.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/units.h"
#include "enumerate/prefixes.h"
#include "jouseki/count.h"
#include "rules/squares.h"
#include "run/checkpoint/shards.h"
#include "run/products/products.h"
#include "run/slices.h"

namespace jouseki::run {
namespace {

// The work under a prefix goes with the number of parents there. That is roughly the number of ways
// to put each further stone beyond the last of its colour. This uses whole numbers only, as every
// machine must arrive at the same tasks.
std::uint64_t work_under(const rules::Limits& limits, Key prefix) {
  const int depth = stones_in(prefix);
  std::uint64_t work = 1;
  for (int colour = 0; colour < 2; ++colour) {
    int start = 0;
    int placed = 0;
    for (int place = colour; place < limits.moves - 1; place += 2) {
      if (place < depth) {
        start = stone_in(prefix, place) + 1;
      } else {
        work = work * std::max(0, limits.cells[place] - start - placed) / (placed + 1);
        ++placed;
      }
    }
  }
  return work + 1;
}

// The prefixes of all the endings, divided into tasks.
class Division {
 public:
  explicit Division(const Plan& plan) {
    for (const Ending& ending : plan.rule.endings()) {
      const rules::Limits limits(ending);
      prefixes_.push_back(enumerate::list_prefixes(ending, plan.depths[prefixes_.size()].walked));
      sizes_.push_back(prefixes_.back().size());
      for (const Key prefix : prefixes_.back()) {
        work_before_.push_back(work_before_.back() + work_under(limits, prefix));
      }
    }
    // Each task gets an even share of the work that is left, and at least one prefix.
    const std::uint64_t prefixes = work_before_.size() - 1;
    for (std::uint64_t left = plan.tasks; left > 0; --left) {
      const std::uint64_t start = task_starts_.back();
      const std::uint64_t goal =
          work_before_[start] + (work_before_.back() - work_before_[start]) / left;
      const std::uint64_t end =
          std::ranges::upper_bound(work_before_, goal) - work_before_.begin() - 1;
      task_starts_.push_back(std::min(std::max(end, start + 1), prefixes - (left - 1)));
    }
  }

  std::vector<Slice> slices(std::uint64_t task) const {
    return slices_of(sizes_, task_starts_[task], task_starts_[task + 1]);
  }

  std::span<const Key> prefixes_in(const Slice& slice) const {
    return std::span(prefixes_[slice.ending]).subspan(slice.first, slice.size());
  }

  // The prefix that lies so far through the work, and its share of the work.
  std::pair<Slice, double> prefix_at(double where) const {
    const auto total = static_cast<double>(work_before_.back());
    const auto end = std::upper_bound(work_before_.begin(), work_before_.end() - 1,
                                      static_cast<std::uint64_t>(where * total));
    const std::uint64_t prefix = end - work_before_.begin() - 1;
    return {slices_of(sizes_, prefix, prefix + 1).front(),
            static_cast<double>(*end - work_before_[prefix]) / total};
  }

 private:
  std::vector<std::vector<Key>> prefixes_;
  std::vector<std::uint64_t> sizes_;
  // Both number the prefixes through all endings, and have one more entry for the end.
  std::vector<std::uint64_t> work_before_ = {0};
  std::vector<std::uint64_t> task_starts_ = {0};
};

void check_total(const Ending& ending, std::uint64_t found) {
  if (found == count(ending).variants) return;
  throw Error(fmt::format(
      "the walk found {} variants of {}, but the closed form gives {}, so no result was "
      "written. This is a fault of jouseki or of the hardware; try again in a new folder",
      with_commas(found), ending.to_string(), with_commas(count(ending).variants)));
}

class CountsProduct : public Product {
 public:
  CountsProduct(const RunFolder& folder, const Plan& plan)
      : Product(folder, plan, "Counting"), shards_(files(), plan.fingerprint()) {}

  Trial try_piece(double where, const StopFlag& stop) override {
    const auto [prefix, share] = division().prefix_at(where);
    count_under(prefix, stop);
    return {share};
  }

  std::function<void()> compute(std::uint64_t task, const StopFlag& stop) override {
    shards_.write(task, [&](ShardWriter& shard) {
      std::uint64_t variants = 0;
      for (const Slice& slice : division().slices(task)) {
        const std::vector<std::uint64_t> counts = count_under(slice, stop);
        shard.add(bytes_of(std::span(counts)));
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
    assemble([&](std::uint64_t task) {
      stop.check();
      shards_.read(task, [&](ShardReader& shard) { add_counts(task, shard, tables); });
      on_step();
    });
    for (std::size_t i = 0; i < tables.size(); ++i) {
      check_total(plan().rule.endings()[i], tables[i].variants());
      result->write_prefixes(plan().rule.endings()[i], tables[i]);
    }
    result->finish();
  }

 private:
  // Listing the prefixes takes a while, and checking a shard does not need them.
  const Division& division() { return division_ ? *division_ : division_.emplace(plan()); }

  std::vector<std::uint64_t> count_under(const Slice& slice, const StopFlag& stop) {
    return enumerate::count_under(plan().rule.endings()[slice.ending],
                                  division().prefixes_in(slice), stop);
  }

  void add_counts(std::uint64_t task, ShardReader& shard, std::vector<rows::PrefixTable>& tables) {
    for (const Slice& slice : division().slices(task)) {
      Unpacker record(shard.next(slice.size() * sizeof(std::uint64_t)));
      for (const Key prefix : division().prefixes_in(slice)) {
        tables[slice.ending].add(prefix, record.get<std::uint64_t>());
      }
    }
  }

  Shards shards_;
  std::optional<Division> division_;
};

}  // namespace

std::unique_ptr<Product> make_counts(const RunFolder& folder, const Plan& plan) {
  return std::make_unique<CountsProduct>(folder, plan);
}

}  // namespace jouseki::run
