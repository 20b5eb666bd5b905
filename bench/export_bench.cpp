// Text exports in rows a second, and samples.
#include <benchmark/benchmark.h>

#include "export/export.h"

namespace jouseki {
namespace {

void export_rule(benchmark::State& state, const char* rule, const char* format,
                 std::optional<std::uint64_t> sample = {}) {
  const select::Source source(Rule::parse(rule));
  io::OutputFile file("/dev/null");
  const exporting::Format chosen = exporting::choose_format(file, format);
  select::FilterOptions options;
  options.sample = sample;
  std::uint64_t variants = 0;
  while (state.KeepRunning())
    variants += exporting::export_variants(source, options, file, chosen, true);
  state.SetItemsProcessed(static_cast<std::int64_t>(variants));
}

void by_the_clock(benchmark::internal::Benchmark* benchmark) {
  benchmark->UseRealTime()->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(export_rule, pos, "rule-25", "pos")->Apply(by_the_clock);
BENCHMARK_CAPTURE(export_rule, offset, "rule-25", "offset")->Apply(by_the_clock);
BENCHMARK_CAPTURE(export_rule, csv, "rule-25", "csv")->Apply(by_the_clock);
BENCHMARK_CAPTURE(export_rule, csv_with_openings, "1,3,5,9,9,9", "csv")->Apply(by_the_clock);
BENCHMARK_CAPTURE(export_rule, sample, "free-renju", "csv", 10'000)->Apply(by_the_clock);

}  // namespace
}  // namespace jouseki
