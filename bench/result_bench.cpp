// The kernels that write and verify positions, on one thread, beside their plain versions and
// beside the bare cost of storing the same bytes in the cache. Items are rows of five free moves.
#include <benchmark/benchmark.h>

#include <cstring>

#include "result/encode/band_encoder.h"
#include "support/plain.h"
#include "verify/thinning.h"

namespace jouseki {
namespace {

constexpr int kMoves = 5;
constexpr std::uint64_t kSamples = 24;  // bands, spread evenly over the ending

const rows::RowIndex& free_renju() {
  static const rows::RowIndex kIndex(Ending({15, 15, 15, 15, 15}));
  return kIndex;
}

std::uint64_t sample_start(std::uint64_t sample) {
  return free_renju().rows() / result::kChunkRows * (2 * sample + 1) / (2 * kSamples) *
         result::kChunkRows;
}

// The columns of each sample, one after another.
const std::vector<Bytes>& sample_chunks() {
  static const std::vector<Bytes> kChunks = [] {
    std::vector<Bytes> chunks;
    for (std::uint64_t sample = 0; sample < kSamples; ++sample) {
      const std::uint64_t first = sample_start(sample);
      for (Bytes& chunk : result::encode_bands(free_renju(), first, first + result::kChunkRows,
                                               result::kChunkRows)) {
        chunks.push_back(std::move(chunk));
      }
    }
    return chunks;
  }();
  return kChunks;
}

std::vector<Bytes> sample_columns() {
  std::vector<Bytes> columns(sample_chunks().size(), Bytes(result::kChunkRows));
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!result::unpack_chunk(sample_chunks()[i], columns[i])) std::abort();
  }
  return columns;
}

template <class Action>
void for_each_sample(benchmark::State& state, const Action& action, std::uint64_t bands = 1) {
  sample_chunks();
  while (state.KeepRunning()) {
    for (std::uint64_t sample = 0; sample < kSamples; ++sample) action(sample);
  }
  state.SetItemsProcessed(
      static_cast<std::int64_t>(state.iterations() * kSamples * bands * result::kChunkRows));
}

Isa isa_of(benchmark::State& state) {
  const Isa isa = available_isas()[state.range(0)];
  state.SetLabel(std::string(name_of(isa)));
  return isa;
}

void store_in_cache(benchmark::State& state) {
  Bytes column(result::kChunkRows);
  for_each_sample(state, [&](std::uint64_t) {
    for (int move = 0; move < kMoves; ++move) {
      std::memset(column.data(), move, column.size());
      benchmark::DoNotOptimize(column.data());
      benchmark::ClobberMemory();
    }
  });
}

void compress_with_isal(benchmark::State& state) {
  const std::vector<Bytes> columns = sample_columns();
  for_each_sample(state, [&](std::uint64_t sample) {
    for (int move = 0; move < kMoves; ++move) {
      benchmark::DoNotOptimize(
          result::pack_column(columns[sample * kMoves + move], 1, 0, result::kChunkRows));
    }
  });
}

void encode(benchmark::State& state) {
  constexpr std::uint64_t kBands = 16;  // as a job asks for them
  const Isa isa = isa_of(state);
  const auto action = [&](std::uint64_t sample) {
    const std::uint64_t first = sample_start(sample);
    benchmark::DoNotOptimize(result::encode_bands(
        free_renju(), first, first + kBands * result::kChunkRows, result::kChunkRows, isa));
  };
  for_each_sample(state, action, kBands);
}

void encode_plainly(benchmark::State& state) {
  for_each_sample(state, [&](std::uint64_t sample) {
    const std::uint64_t first = sample_start(sample);
    benchmark::DoNotOptimize(testing::encode_bands_plainly(
        free_renju(), first, first + result::kChunkRows, result::kChunkRows));
  });
}

void inflate(benchmark::State& state) {
  Bytes column(result::kChunkRows);
  for_each_sample(state, [&](std::uint64_t sample) {
    for (int move = 0; move < kMoves; ++move) {
      benchmark::DoNotOptimize(
          result::unpack_chunk(sample_chunks()[sample * kMoves + move], column));
    }
  });
}

template <class Scan>
void check_samples(benchmark::State& state, const Scan& scan) {
  const std::vector<Bytes> stored = sample_columns();
  const verify::RowCheck check(free_renju().ending());
  for_each_sample(state, [&](std::uint64_t sample) {
    verify::Columns columns{};
    for (int move = 0; move < kMoves; ++move) columns[move] = stored[sample * kMoves + move].data();
    if (scan(check, columns)) state.SkipWithError("a sound row was rejected");
  });
}

void check_rows(benchmark::State& state) {
  const Isa isa = isa_of(state);
  check_samples(state, [&](const verify::RowCheck& check, const verify::Columns& columns) {
    return check.first_fault(columns, result::kChunkRows, isa);
  });
}

void thin_and_check_rows(benchmark::State& state) {
  const Isa isa = isa_of(state);
  const verify::Thinning thinning(verify::RowCheck(free_renju().ending()).shape());
  std::array<Bytes, kMaxMoves> kept;
  check_samples(state, [&](const verify::RowCheck& check, const verify::Columns& columns) {
    const std::size_t rows = thinning.thin(columns, result::kChunkRows, kept, {}, isa);
    return check.first_fault(verify::columns_of(kept), rows, isa);
  });
}

void check_rows_plainly(benchmark::State& state) {
  check_samples(state, [](const verify::RowCheck& check, const verify::Columns& columns) {
    return testing::first_fault_plainly(check, columns, result::kChunkRows);
  });
}

const int kLastIsa = static_cast<int>(available_isas().size()) - 1;

BENCHMARK(store_in_cache);
BENCHMARK(compress_with_isal);
BENCHMARK(encode)->DenseRange(0, kLastIsa);
BENCHMARK(encode_plainly);
BENCHMARK(inflate);
BENCHMARK(thin_and_check_rows)->DenseRange(0, kLastIsa);
BENCHMARK(check_rows)->DenseRange(0, kLastIsa);
BENCHMARK(check_rows_plainly);

}  // namespace
}  // namespace jouseki
