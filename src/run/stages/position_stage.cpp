// The stage that stores every variant.
//
// A task is a run of bands, and its shard holds their chunks exactly as the result will. So the
// assembly copies bytes, and compresses nothing again.
#include <algorithm>

#include "enumerate/in_order.h"
#include "result/encode/band_encoder.h"
#include "run/stages/row_stage.h"

namespace jouseki::run {
namespace {

// What a thread encodes at a time: about a millisecond of work, and a quarter of a megabyte.
constexpr std::uint64_t kBatchRows = 1 << 22;

class PositionStage : public RowStage {
 public:
  explicit PositionStage(const Plan& plan) : RowStage(plan, "Writing") {
    for (const rows::RowIndex& index : indexes()) {
      chunk_rows_.push_back(std::min(plan.chunk_rows, index.rows()));
      bands_.push_back((index.rows() - 1) / chunk_rows_.back() + 1);
    }
  }

  std::uint64_t compute(std::uint64_t task, ShardWriter& shard, const StopFlag& stop) override {
    std::uint64_t variants = 0;
    for (const Span& bands : share_of(bands_, task, tasks())) {
      const rows::RowIndex& index = indexes()[bands.ending];
      const std::uint64_t chunk_rows = chunk_rows_[bands.ending];
      const std::uint64_t first = bands.first * chunk_rows;
      const std::uint64_t last = std::min(bands.last * chunk_rows, index.rows());
      const std::uint64_t batch = kBatchRows / chunk_rows * chunk_rows;
      enumerate::in_order((last - first - 1) / batch + 1,
                          [&](std::uint64_t i) {
                            stop.check();
                            const std::uint64_t start = first + i * batch;
                            return result::encode_bands(index, start, std::min(last, start + batch),
                                                        chunk_rows);
                          },
                          [&](const std::vector<Bytes>& chunks) {
                            for (const Bytes& chunk : chunks) shard.add(chunk);
                          });
      variants += last - first;
    }
    return variants;
  }

  void assemble(std::uint64_t task, ShardReader& shard, result::Writer& result,
                const StopFlag& stop) override {
    for (const auto [ending, first, last] : share_of(bands_, task, tasks())) {
      const int moves = indexes()[ending].ending().moves();
      for (std::uint64_t band = first; band < last; ++band) {
        stop.check();
        for (int column = 0; column < moves; ++column) {
          result.write_chunk(moves, band * chunk_rows_[ending], column, shard.next());
        }
      }
    }
  }

 private:
  std::vector<std::uint64_t> chunk_rows_;  // for each ending
  std::vector<std::uint64_t> bands_;
};

}  // namespace

std::unique_ptr<Stage> make_position_stage(const Plan& plan) {
  return std::make_unique<PositionStage>(plan);
}

}  // namespace jouseki::run
