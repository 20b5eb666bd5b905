#include "run/products/bands.h"

#include <algorithm>

#include "enumerate/in_order.h"
#include "result/encode/band_encoder.h"
#include "run/slices.h"

namespace jouseki::run {
namespace {

// What a thread encodes at a time: about a millisecond of work, and a quarter of a megabyte.
std::uint64_t batch_rows(std::uint64_t chunk_rows) { return (1 << 22) / chunk_rows * chunk_rows; }

}  // namespace

Bands::Bands(const Plan& plan) : plan_(plan) {
  for (const Ending& ending : plan.rule.endings()) {
    const rows::RowIndex& index =
        indexes_.emplace_back(ending, plan.depths[indexes_.size()].stored);
    chunk_rows_.push_back(std::min(plan.chunk_rows, index.rows()));
    bands_.push_back((index.rows() - 1) / chunk_rows_.back() + 1);
  }
}

std::vector<result::Extent> Bands::extents(std::uint64_t task) const {
  std::vector<result::Extent> found;
  for (const auto [ending, first, last] : share_of(bands_, task, plan_.tasks)) {
    const rows::RowIndex& index = indexes_[ending];
    const std::uint64_t chunk_rows = chunk_rows_[ending];
    const std::uint64_t end = std::min(last * chunk_rows, index.rows());
    found.push_back(
        {index.ending().moves(), first * chunk_rows, end - first * chunk_rows, chunk_rows});
  }
  return found;
}

void Bands::encode(std::uint64_t task, const StopFlag& stop, const Use& use) const {
  for (const result::Extent& extent : extents(task)) {
    const rows::RowIndex& index =
        indexes_[plan_.rule.ending(extent.moves) - plan_.rule.endings().data()];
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

Trial Bands::try_piece(double where) const {
  const Slice row = one_at(plan_.counts, where);
  const rows::RowIndex& index = indexes_[row.ending];
  const std::uint64_t batch = batch_rows(chunk_rows_[row.ending]);
  const std::uint64_t first = row.first / batch * batch;
  const std::uint64_t last = std::min(first + batch, index.rows());
  return {static_cast<double>(last - first) / static_cast<double>(plan_.variants()),
          result::encode_bands(index, first, last, chunk_rows_[row.ending])};
}

}  // namespace jouseki::run
