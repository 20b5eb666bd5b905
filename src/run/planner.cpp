#include "run/planner.h"

#include <algorithm>
#include <cassert>

#include "enumerate/prefixes.h"
#include "jouseki/count.h"
#include "result/chunk.h"
#include "rows/prefix_table.h"
#include "run/products/products.h"
#include "run/sizes.h"

namespace jouseki::run {
namespace {

// Chunks shrink to give a small rule its tasks, but not below this unless more were asked for.
constexpr std::uint64_t kMinDefaultChunk = 4096;

// One rank copies a result into one file, however many computed it. Above this size that takes too
// long, so the result is split by default.
constexpr double kMaxOneFileBytes = 10e9;

// Huge endings get finer prefixes, which keep counting tasks short.
int default_depth(const Ending& ending, bool only_counts) {
  const double huge = only_counts ? 1e14 : 1e12;
  const bool fine = static_cast<double>(count(ending).variants) > huge;
  return enumerate::deepest_within(ending, fine ? 1'000'000 : enumerate::kUsualPrefixes);
}

// By default a task of the walk takes a core under a second.
std::uint64_t walk_tasks(const Plan& plan) {
  // A tally's task is so much slower that it needs many more, but its files are small.
  const std::uint64_t most = plan.by.empty() ? 4096 : 65'536;
  const bool only_counts = plan.product == kCounts && plan.by.empty();
  return std::clamp(plan.variants() >> (only_counts ? 33 : 31), kMinDefaultTasks, most);
}

// Segments stay for good, so a run has few of them. It gets more only if a lost one would otherwise
// take a core over half a minute to write again.
std::uint64_t segment_tasks(std::uint64_t variants) {
  constexpr std::uint64_t kFewSegments = 512;
  return std::max(std::clamp<std::uint64_t>(variants >> 29, kMinDefaultTasks, kFewSegments),
                  variants >> 36);
}

}  // namespace

void Request::fit_to(std::uint64_t workers, std::uint64_t threads_each) {
  // With this many, the workers that end last keep the others waiting only briefly.
  constexpr std::uint64_t kTasksEach = 4;
  tasks_to_share = workers > 1 ? kTasksEach * workers : 1;
  threads = threads_each;
}

std::uint64_t doubled_until(std::uint64_t usual, std::uint64_t enough) {
  std::uint64_t tasks = usual;
  while (tasks < enough) tasks *= 2;
  return std::min(tasks, kMaxTasks);
}

Fields outline(const Request& request) {
  assert(request.rule && request.tasks != 0 && request.tasks <= kMaxTasks);
  const Rule& rule = *request.rule;
  const std::string product = request.product.value_or(kPositions);
  assert(request.by.empty() || product == kCounts);
  assert(request.split != true || product == kPositions);
  if (request.prefix_depth) rows::check_prefix_depth(rule, *request.prefix_depth);

  Fields fields;
  fields.set("format", Plan::kFormat);
  fields.set("rule", rule.to_string());
  fields.set("board", rule.board().size());
  fields.set("product", product);
  if (!request.by.empty()) fields.set("by", to_string(request.by));
  fields.set("split", 0);
  fields.set("tasks", 1);
  fields.set("chunk-rows", result::kChunkRows);
  for (const Ending& ending : rule.endings()) {
    const int usual = default_depth(ending, product == kCounts && request.by.empty());
    const int stored = std::min(request.prefix_depth.value_or(usual), ending.moves() - 1);
    const std::string moves = std::to_string(ending.moves());
    fields.set("prefix-depth-" + moves, stored);
    fields.set("walk-depth-" + moves, std::max(stored, usual));
  }
  return fields;
}

Request request_behind(const result::Reader& result, const Request& request) {
  return {.rule = result.rule(),
          .product = product_of(result),
          .by = result.tallied(),
          .prefix_depth = result.selection() ? request.prefix_depth
                                             : result.prefix_depth(result.rule().moves()),
          .tasks = request.tasks,
          .split = result.split() != nullptr};
}

std::string product_of(const result::Reader& result) {
  if (result.has_scores()) return "scores";
  return result.has_positions() ? kPositions : kCounts;
}

Plan Planner::new_plan(const Request& request) const {
  Fields fields = outline(request);
  const Plan whole(fields);
  const bool split = request.split.value_or(whole.product == kPositions &&
                                            estimated_bytes(whole) > kMaxOneFileBytes);
  const std::uint64_t usual = split ? segment_tasks(whole.variants()) : walk_tasks(whole);
  const std::uint64_t tasks = request.tasks.value_or(doubled_until(usual, request.tasks_to_share));
  fields.set("split", split ? 1 : 0);
  fields.set("tasks", std::min(tasks, most_tasks(whole)));
  if (whole.product == kPositions) {
    std::uint64_t chunk_rows = whole.chunk_rows;
    while (chunk_rows > (request.tasks ? 1 : kMinDefaultChunk) &&
           bands_of(whole.rule, chunk_rows) < tasks) {
      chunk_rows /= 2;
    }
    fields.set("chunk-rows", chunk_rows);
    fields.set("tasks", std::min(tasks, bands_of(whole.rule, chunk_rows)));
  }
  return Plan(fields);
}

Plan Planner::plan_of(const result::Reader& result, const Request& request) const {
  return Planner::new_plan(request_behind(result, request));
}

std::unique_ptr<Product> Planner::product(const RunFolder& folder, const Plan& plan) const {
  if (!plan.needs_only_the_walk()) refuse_later_plan();
  if (plan.product == kCounts) return make_counts(folder, plan);
  return plan.split ? make_segments(folder, plan) : make_positions(folder, plan);
}

}  // namespace jouseki::run
