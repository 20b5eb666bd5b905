// A run that stores every variant in one file. Each task writes its chunks into a shard, and one
// rank assembles them.
//
// The assembly can outlast a job. When it is stopped it sets its file aside among the shards, under
// the number of the task that comes next, and the next job goes on from there. Anything may have
// happened to that file between the jobs, so it is read once more before it replaces the shards.
#include <fmt/format.h>

#include <algorithm>

#include "base/progress.h"
#include "run/checkpoint/shards.h"
#include "run/products/bands.h"
#include "run/products/products.h"

namespace jouseki::run {
namespace {

// Less than this is copied again more quickly than it is synced and set aside.
constexpr std::uint64_t kWorthKeepingBytes = 32 << 20;

class PositionsProduct : public Product {
 public:
  PositionsProduct(const RunFolder& folder, const Plan& plan)
      : Product(folder, plan, "Writing"),
        bands_(this->plan()),
        shards_(files(), plan.fingerprint()),
        unfinished_(
            folder.shards(fmt::format("assembly-{:016x}", plan.fingerprint()), plan.tasks)) {}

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
    std::uint64_t next = tasks_assembled();
    std::unique_ptr<result::Writer> result = next > 0 ? reopen(next) : nullptr;
    const bool resumed = result != nullptr;
    if (!resumed) {
      next = 0;
      result = begin_result();
      write_prefixes(*result, stop);
      result->begin_positions();
    }

    std::uint64_t bytes = 0;
    try {
      assemble(next, [&](std::uint64_t task) {
        bytes += copy_chunks(task, *result, stop);
        next = task + 1;
        // The last task is no gain until the file is checked, or short jobs would never end.
        on_step(bytes >= kWorthKeepingBytes && next < plan().tasks);
      });
    } catch (const Stopped&) {
      // The chunks that the file has of the next task will be written again, in place.
      if (resumed || bytes >= kWorthKeepingBytes) result->set_aside(unfinished_.path(next));
      throw;
    }
    if (!resumed || is_intact(*result, stop)) return result->finish();
    result.reset();
    write_result(stop, on_step);
  }

  std::uint64_t tasks_assembled() const override {
    const std::vector<bool> present = unfinished_.present();
    const auto next = std::ranges::find(present, true);
    return next == present.end() ? 0 : next - present.begin();
  }

 private:
  // Null if the file that was set aside before that task cannot be opened.
  std::unique_ptr<result::Writer> reopen(std::uint64_t task) const {
    try {
      return std::make_unique<result::Writer>(folder().result(), unfinished_.path(task), totals(),
                                              plan().chunk_rows);
    } catch (const Error& error) {
      say(fmt::format("The assembly starts again: {}.", error.what()));
      return nullptr;
    }
  }

  // Returns the size of the task's shard.
  std::uint64_t copy_chunks(std::uint64_t task, result::Writer& result,
                            const StopFlag& stop) const {
    std::uint64_t bytes = 0;
    shards_.read(task, [&](ShardReader& shard) {
      bytes = shard.bytes();
      for (const auto [moves, first, rows, chunk_rows] : bands_.extents(task)) {
        for (std::uint64_t row = first; row < first + rows; row += chunk_rows) {
          stop.check();
          for (int column = 0; column < moves; ++column) {
            result.write_chunk(moves, row, column, shard.next());
          }
        }
      }
    });
    return bytes;
  }

  // Closes the file, and reads it back.
  bool is_intact(result::Writer& result, const StopFlag& stop) const {
    result.close();
    try {
      result::Reader(result.draft_path()).check_data(stop);
      return true;
    } catch (const Stopped&) {
      result.set_aside(unfinished_.path(plan().tasks - 1));
      throw;
    } catch (const Error&) {
      say("The assembly starts again: what an earlier job had copied is damaged.");
      return false;
    }
  }

  Bands bands_;
  Shards shards_;
  TaskFiles unfinished_;
};

}  // namespace

std::unique_ptr<Product> make_positions(const RunFolder& folder, const Plan& plan) {
  return std::make_unique<PositionsProduct>(folder, plan);
}

}  // namespace jouseki::run
