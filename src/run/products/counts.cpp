#include "run/products/counts.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/units.h"
#include "enumerate/prefixes.h"
#include "jouseki/count.h"
#include "rules/squares.h"

namespace jouseki::run {
namespace {

// Roughly the parents under a prefix: the ways to put each further stone beyond the last of its
// colour. It is whole numbers only, as every machine must arrive at the same tasks.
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

}  // namespace

CountStage::CountStage(const Plan& plan)
    : Stage(plan.count_tasks), rule_(plan.rule), depths_(plan.depths) {
  for (const Ending& ending : rule_.endings()) {
    const rules::Limits limits(ending);
    prefixes_.push_back(enumerate::list_prefixes(ending, plan.depths[prefixes_.size()].walked));
    sizes_.push_back(prefixes_.back().size());
    for (const Key prefix : prefixes_.back()) {
      work_before_.push_back(work_before_.back() + work_under(limits, prefix));
    }
  }
  // Each task gets an even share of the work that is left, and at least one prefix.
  const std::uint64_t prefixes = work_before_.size() - 1;
  task_starts_ = {0};
  for (std::uint64_t left = tasks(); left > 0; --left) {
    const std::uint64_t start = task_starts_.back();
    const std::uint64_t goal =
        work_before_[start] + (work_before_.back() - work_before_[start]) / left;
    const std::uint64_t end =
        std::ranges::upper_bound(work_before_, goal) - work_before_.begin() - 1;
    task_starts_.push_back(std::min(std::max(end, start + 1), prefixes - (left - 1)));
  }
}

std::uint64_t CountStage::compute(std::uint64_t task, ShardWriter& shard, const StopFlag& stop) {
  std::uint64_t variants = 0;
  for (const Span& span : spans(task)) {
    const auto counts =
        enumerate::count_under(rule_.endings()[span.ending], prefixes_in(span), stop);
    shard.add(bytes_of(std::span(counts)));
    variants = std::accumulate(counts.begin(), counts.end(), variants);
  }
  return variants;
}

Sample CountStage::sample(double where, const StopFlag& stop) {
  const auto total = static_cast<double>(work_before_.back());
  const auto end = std::upper_bound(work_before_.begin(), work_before_.end() - 1,
                                    static_cast<std::uint64_t>(where * total));
  const std::uint64_t prefix = end - work_before_.begin() - 1;
  const Span span = spans_of(sizes_, prefix, prefix + 1).front();
  enumerate::count_under(rule_.endings()[span.ending], prefixes_in(span), stop);
  return {static_cast<double>(*end - work_before_[prefix]) / total};
}

void CountStage::begin_assembly(result::Writer&, const RunFolder&, const StopFlag&) {
  tables_.clear();
  for (const Plan::Depths& depths : depths_) tables_.push_back({depths.stored});
}

void CountStage::assemble(std::uint64_t task, ShardReader& shard, result::Writer&,
                          const StopFlag& stop) {
  stop.check();
  for (const Span& span : spans(task)) {
    Unpacker record(shard.next((span.last - span.first) * sizeof(std::uint64_t)));
    for (const Key prefix : prefixes_in(span)) {
      tables_[span.ending].add(prefix, record.get<std::uint64_t>());
    }
  }
}

void CountStage::end_assembly(result::Writer& result) {
  for (std::size_t i = 0; i < tables_.size(); ++i) {
    const Ending& ending = rule_.endings()[i];
    if (const std::uint64_t found = tables_[i].variants(); found != count(ending).variants) {
      throw Error(fmt::format(
          "the walk found {} variants of {}, but the closed form gives {}, so no result was "
          "written. This is a fault of jouseki or of the hardware; try again in a new folder",
          with_commas(found), ending.to_string(), with_commas(count(ending).variants)));
    }
    result.write_prefixes(ending, tables_[i]);
  }
}

std::span<const Key> CountStage::prefixes_in(const Span& span) const {
  return std::span(prefixes_[span.ending]).subspan(span.first, span.last - span.first);
}

std::vector<Span> CountStage::spans(std::uint64_t task) const {
  return spans_of(sizes_, task_starts_[task], task_starts_[task + 1]);
}

}  // namespace jouseki::run
