// A run that stores every variant in one file. Each task writes its chunks into a shard, and one
// rank assembles them.
#include "run/checkpoint/shards.h"
#include "run/products/bands.h"
#include "run/products/products.h"

namespace jouseki::run {
namespace {

class PositionsProduct : public Product {
 public:
  PositionsProduct(const RunFolder& folder, const Plan& plan)
      : Product(folder, plan, "Writing"),
        bands_(this->plan()),
        shards_(files(), plan.fingerprint()) {}

  Trial try_piece(double where, const StopFlag&) override { return bands_.try_piece(where); }

  std::function<void()> compute(std::uint64_t task, const StopFlag& stop) override {
    shards_.write(task, [&](ShardWriter& shard) {
      bands_.encode(task, stop, [&](int, std::uint64_t, std::span<const Bytes> chunks) {
        for (const Bytes& chunk : chunks) shard.add(chunk);
      });
      std::uint64_t variants = 0;
      for (const result::Extent& extent : bands_.extents(task)) variants += extent.rows;
      return variants;
    });
    return {};
  }

  std::uint64_t check(std::uint64_t task, CheckLevel level, const StopFlag& stop) const override {
    return shards_.check(task, level, stop);
  }

  void write_result(const StopFlag& stop, const OnStep& on_step) override {
    const auto result = begin_result();
    write_prefixes(*result, stop);
    assemble([&](std::uint64_t task) {
      copy_chunks(task, *result, stop);
      on_step();
    });
    result->finish();
  }

 private:
  void copy_chunks(std::uint64_t task, result::Writer& result, const StopFlag& stop) const {
    shards_.read(task, [&](ShardReader& shard) {
      for (const auto [moves, first, rows, chunk_rows] : bands_.extents(task)) {
        for (std::uint64_t row = first; row < first + rows; row += chunk_rows) {
          stop.check();
          for (int column = 0; column < moves; ++column) {
            result.write_chunk(moves, row, column, shard.next());
          }
        }
      }
    });
  }

  Bands bands_;
  Shards shards_;
};

}  // namespace

std::unique_ptr<Product> make_positions(const RunFolder& folder, const Plan& plan) {
  return std::make_unique<PositionsProduct>(folder, plan);
}

}  // namespace jouseki::run
