// Usage: library_rows RULE FIRST ROWS SLICE
//
// Prints the CPU seconds that the library takes to copy those rows in slices, and to visit them.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <string>
#include <vector>

#include "cpu_time.h"
#include "jouseki/rows.h"
#include "jouseki/variants.h"

int main(int argc, char** argv) {
  if (argc != 5) {
    fmt::print(stderr, "usage: library_rows RULE FIRST ROWS SLICE\n");
    return 2;
  }
  const jouseki::Ending ending = jouseki::Rule::parse(argv[1]).endings().back();
  const std::uint64_t first = std::stoull(argv[2]);
  const std::uint64_t last = first + std::stoull(argv[3]);
  const std::uint64_t slice = std::stoull(argv[4]);

  const double start = thread_seconds();
  const jouseki::Rows rows(ending);
  std::vector<jouseki::Point> points(slice * ending.moves());
  for (std::uint64_t row = first; row < last; row += slice) {
    rows.copy(row, std::min(last, row + slice), points);
  }
  const double copied = thread_seconds();
  jouseki::for_each_variant(ending, first, last, [](const jouseki::Position& variant) {
    benchmark::DoNotOptimize(variant[0]);
  });
  fmt::print("{} {}\n", copied - start, thread_seconds() - copied);
}
