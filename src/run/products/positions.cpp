// A run whose result is one file. Each task writes a shard, and one rank assembles them.
//
// An assembly of positions can outlast a job. When it is stopped it sets its file aside among the
// shards, under the number of the task that comes next, and the next job goes on from there. Such
// a file has lain unguarded between jobs, so it is read once more before it replaces the shards.
#include <fmt/format.h>

#include <algorithm>

#include "base/folder.h"
#include "base/progress.h"
#include "base/typed_error.h"
#include "result/reader.h"
#include "run/checkpoint/syncer.h"
#include "run/product.h"
#include "run/slices.h"

namespace jouseki::run {
namespace {

// Less than this is copied again more quickly than it is synced and set aside.
constexpr std::uint64_t kWorthKeepingBytes = 32 << 20;

class ShardStorage : public Storage {
 public:
  ShardStorage(const RunFolder& folder, const Plan& plan)
      : Storage(folder, plan),
        fingerprint_(plan.fingerprint()),
        unfinished_(folder.shards(fmt::format("assembly-{:016x}", fingerprint_), plan.tasks)) {}

  std::uint64_t check(std::uint64_t task, Scrutiny scrutiny, const StopFlag& stop) const override {
    ShardReader shard(id_of(task));
    if (scrutiny == Scrutiny::whole) shard.check(stop);
    return shard.variants();
  }

  std::function<void()> compute(std::uint64_t task, const StopFlag& stop) override {
    ShardWriter shard(id_of(task), syncer_.eager());
    shard.publish(stage().compute(task, shard, stop));
    syncer_.add(files_.path(task));
    return {};
  }

  void write_result(const StopFlag& stop, const OnStep& on_step) override {
    std::optional<result::Writer> result;
    std::uint64_t task = take_up(result);
    if (!result) begin(result, stop);
    const bool resumed = task > 0;

    Progress progress("Assembling", task, plan_.tasks);
    std::uint64_t bytes = 0;
    const auto gained = [&] {
      return plan_.product == Product::positions && bytes >= kWorthKeepingBytes;
    };
    try {
      for (; task < plan_.tasks; ++task) {
        ShardReader shard(id_of(task));
        stage().assemble(task, shard, *result, stop);
        shard.finish();
        bytes += shard.bytes();
        progress.advance();
        progress.show();
        // The last task is no gain until the file is checked, or short jobs would never end.
        on_step(gained() && task + 1 < plan_.tasks);
      }
    } catch (const DamagedFile& damage) {
      throw TypedError<DamagedTask, Error>({task}, damage.what());
    } catch (const Stopped&) {
      // The chunks that it has of this task will be written again, in place.
      if (resumed || gained()) result->set_aside(unfinished_.path(task));
      throw;
    }
    stage().end_assembly(*result);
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
  // Returns the task at which the assembly goes on.
  std::uint64_t take_up(std::optional<result::Writer>& result) const {
    const std::uint64_t task = tasks_assembled();
    if (task == 0) return 0;
    try {
      result.emplace(folder_.result(), unfinished_.path(task), totals(), plan_.chunk_rows);
      return task;
    } catch (const Error& error) {
      say(fmt::format("The assembly starts again: {}.", error.what()));
      return 0;
    }
  }

  // Closes the file, and reads it back.
  bool is_intact(result::Writer& result, const StopFlag& stop) const {
    result.close();
    try {
      result::Reader(result.draft_path()).check_data(stop);
      return true;
    } catch (const Stopped&) {
      result.set_aside(unfinished_.path(plan_.tasks - 1));
      throw;
    } catch (const Error&) {
      say("The assembly starts again: what an earlier job had copied is damaged.");
      return false;
    }
  }

  void begin(std::optional<result::Writer>& result, const StopFlag& stop) {
    result.emplace(folder_.result(), plan_.rule, totals(), plan_.chunk_rows);
    result->set("tasks", static_cast<std::int64_t>(plan_.tasks));
    result->set("has_positions", plan_.product == Product::counts ? 0 : 1);
    stage().begin_assembly(*result, folder_, stop);
    if (plan_.product == Product::positions) result->begin_positions();
  }

  ShardId id_of(std::uint64_t task) const { return {files_.path(task), fingerprint_}; }

  // Checking shards needs none, and one that counts takes a while to make.
  Stage& stage() {
    if (!stage_) stage_ = make_stage(plan_, folder_.selected_rows(plan_), folder_);
    return *stage_;
  }

  std::uint64_t fingerprint_;
  TaskFiles unfinished_;
  std::unique_ptr<Stage> stage_;
  Syncer syncer_;
};

}  // namespace

std::unique_ptr<Storage> make_shard_storage(const RunFolder& folder, const Plan& plan) {
  return std::make_unique<ShardStorage>(folder, plan);
}

}  // namespace jouseki::run
