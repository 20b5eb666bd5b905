#include "run/products/bands.h"

#include <algorithm>

#include "enumerate/in_order.h"
#include "result/encode/band_encoder.h"

namespace jouseki::run {
namespace {

// What a thread encodes at a time: about a millisecond of work, and a quarter of a megabyte.
std::uint64_t batch_rows(std::uint64_t chunk_rows) { return (1 << 22) / chunk_rows * chunk_rows; }

}  // namespace

PositionStage::PositionStage(const Plan& plan) : RowStage(plan) {
  for (const rows::RowIndex& index : indexes()) {
    chunk_rows_.push_back(std::min(plan.chunk_rows, index.rows()));
    bands_.push_back((index.rows() - 1) / chunk_rows_.back() + 1);
  }
}

std::vector<result::Extent> PositionStage::extents(std::uint64_t task) const {
  std::vector<result::Extent> found;
  for (const auto [ending, first, last] : share_of(bands_, task, tasks())) {
    const rows::RowIndex& index = indexes()[ending];
    const std::uint64_t chunk_rows = chunk_rows_[ending];
    const std::uint64_t end = std::min(last * chunk_rows, index.rows());
    found.push_back(
        {index.ending().moves(), first * chunk_rows, end - first * chunk_rows, chunk_rows});
  }
  return found;
}

void PositionStage::encode(std::uint64_t task, const StopFlag& stop, const UseBands& use) const {
  for (const result::Extent& extent : extents(task)) {
    const rows::RowIndex& index = index_of(extent.moves);
    const std::uint64_t last = extent.first_row + extent.rows;
    const std::uint64_t batch = batch_rows(extent.chunk_rows);
    std::uint64_t next = extent.first_row;
    enumerate::in_order((extent.rows - 1) / batch + 1,
                        [&](std::uint64_t i) {
                          stop.check();
                          const std::uint64_t start = extent.first_row + i * batch;
                          return result::encode_bands(index, start, std::min(last, start + batch),
                                                      extent.chunk_rows);
                        },
                        [&](const std::vector<Bytes>& chunks) {
                          use(extent.moves, next, chunks);
                          next += batch;
                        });
  }
}

std::uint64_t PositionStage::compute(std::uint64_t task, ShardWriter& shard, const StopFlag& stop) {
  encode(task, stop, [&](int, std::uint64_t, std::span<const Bytes> chunks) {
    for (const Bytes& chunk : chunks) shard.add(chunk);
  });
  std::uint64_t variants = 0;
  for (const result::Extent& extent : extents(task)) variants += extent.rows;
  return variants;
}

Sample PositionStage::sample(double where, const StopFlag&) {
  constexpr double kIndexBytes = 15;  // for each chunk
  const Span row = row_at(where);
  const rows::RowIndex& index = indexes()[row.ending];
  const std::uint64_t batch = batch_rows(chunk_rows_[row.ending]);
  const std::uint64_t first = row.first / batch * batch;
  const std::uint64_t last = std::min(first + batch, index.rows());
  Sample sample{share_of_rows(last - first)};
  for (const Bytes& chunk : result::encode_bands(index, first, last, chunk_rows_[row.ending])) {
    sample.position_bytes += static_cast<double>(chunk.size()) + kIndexBytes;
  }
  return sample;
}

void PositionStage::assemble(std::uint64_t task, ShardReader& shard, result::Writer& result,
                             const StopFlag& stop) {
  for (const auto [moves, first, rows, chunk_rows] : extents(task)) {
    for (std::uint64_t row = first; row < first + rows; row += chunk_rows) {
      stop.check();
      for (int column = 0; column < moves; ++column) {
        result.write_chunk(moves, row, column, shard.next());
      }
    }
  }
}

}  // namespace jouseki::run
