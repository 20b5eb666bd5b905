// The counting kernel on one thread, on each instruction set.
#include <benchmark/benchmark.h>
#include <tbb/global_control.h>

#include <numeric>

#include "enumerate/prefixes.h"

namespace jouseki {
namespace {

void count_variants(benchmark::State& state, const std::vector<int>& squares) {
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  const Isa isa = available_isas()[state.range(0)];
  const Ending ending(squares);
  const auto prefixes = enumerate::list_prefixes(
      ending, enumerate::deepest_within(ending, enumerate::kUsualPrefixes));
  std::uint64_t variants = 0;
  while (state.KeepRunning()) {
    const auto counts = enumerate::count_under(ending, prefixes, kNeverStop, isa);
    variants += std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(variants));
  state.SetLabel(std::string(name_of(isa)));
}

void on_each_isa(benchmark::internal::Benchmark* benchmark) {
  benchmark->DenseRange(0, static_cast<int>(available_isas().size()) - 1);
  benchmark->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(count_variants, five_free, {15, 15, 15, 15, 15})->Apply(on_each_isa);
BENCHMARK_CAPTURE(count_variants, four_free, {15, 15, 15, 15})->Apply(on_each_isa);
BENCHMARK_CAPTURE(count_variants, small_then_free, {1, 3, 5, 15, 15, 15})->Apply(on_each_isa);
BENCHMARK_CAPTURE(count_variants, shrinking, {15, 13, 11, 9, 7, 5})->Apply(on_each_isa);

}  // namespace
}  // namespace jouseki
