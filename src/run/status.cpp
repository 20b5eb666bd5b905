#include "run/status.h"

#include <sys/stat.h>

#include <algorithm>
#include <chrono>

#include "base/typed_error.h"
#include "result/reader.h"
#include "run/checkpoint/lock.h"
#include "run/stages/stage.h"

namespace jouseki::run {
namespace {

namespace fs = std::filesystem;

double seconds_between(std::uint64_t from_ms, std::uint64_t to_ms) {
  return to_ms > from_ms ? static_cast<double>(to_ms - from_ms) / 1000 : 0;
}

Status finished_status(const fs::path& file) {
  const result::Reader result(file);
  const auto tasks = static_cast<std::uint64_t>(result.file().integer("tasks").value_or(1));
  Status status{.rule = result.rule(),
                .counts_only = !result.has_positions(),
                .complete = true,
                .result = file,
                .variants = result.variants(),
                .tasks_done = tasks,
                .tasks_total = tasks};
  if (const RunFolder folder(file.parent_path()); folder.result() == file) {
    status.job = JobRecord::from(folder.latest_job());
    status.seconds = seconds_between(status.job.started_ms, status.job.ended_ms);
  }
  return status;
}

// Reads the shards. Returns which tasks are done.
std::vector<bool> survey(const RunFolder& folder, const Plan& plan, std::uint64_t max_bytes,
                         Status& status) {
  const Shards shards(folder, plan, plan.product);
  std::vector<bool> done = shards.present();
  std::uint64_t bytes = 0;
  std::uint64_t latest_ms = 0;
  double recent_variants = 0;  // of the latest job
  double recent_tasks = 0;
  for (std::uint64_t task = 0; task < plan.tasks; ++task) {
    if (!done[task]) continue;
    const ShardId id = shards.id(task);
    struct stat file {};
    done[task] = ::stat(id.path.c_str(), &file) == 0;
    if (!done[task]) continue;
    try {
      ShardReader shard(id);
      bytes += file.st_size;
      if (bytes <= max_bytes) shard.check();
      status.variants += shard.variants();
      ++status.tasks_done;
      // File times come from a clock that lags by some milliseconds.
      const std::uint64_t made_ms =
          file.st_mtim.tv_sec * 1000 + file.st_mtim.tv_nsec / 1'000'000 + 10;
      latest_ms = std::max(latest_ms, made_ms);
      if (made_ms < status.job.started_ms) continue;
      recent_variants += static_cast<double>(shard.variants());
      ++recent_tasks;
    } catch (const DamagedShard& damage) {
      done[task] = false;
      status.damaged.emplace_back(damage.what());
    }
  }

  const std::uint64_t until_ms =
      status.running ? JobRecord::now_ms() : std::max(status.job.ended_ms, latest_ms);
  if (status.job.started_ms > 0) status.seconds = seconds_between(status.job.started_ms, until_ms);
  if (recent_tasks > 0 && status.seconds > 0) {
    status.variants_per_second = recent_variants / status.seconds;
    status.seconds_left =
        static_cast<double>(plan.tasks - status.tasks_done) * status.seconds / recent_tasks;
  }
  return done;
}

Status unfinished_status(const RunFolder& folder, const Plan& plan, std::uint64_t max_bytes) {
  Status status{.rule = plan.rule,
                .counts_only = plan.product == Product::counts,
                .result = folder.result(),
                .tasks_total = plan.tasks,
                .running = RunLock::in_use(folder.lock()),
                .job = JobRecord::from(folder.latest_job())};
  const std::vector<bool> done = survey(folder, plan, max_bytes, status);
  const std::uint64_t parts = status.job.parts;
  for (std::uint64_t part = 0; part < parts; ++part) {
    const auto last = done.begin() + share_start(plan.tasks, part + 1, parts);
    if (std::find(done.begin() + share_start(plan.tasks, part, parts), last, false) != last) {
      status.missing_parts.push_back(part);
    }
  }
  return status;
}

}  // namespace

std::uint64_t JobRecord::now_ms() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

Fields JobRecord::to_fields() const {
  Fields fields;
  fields.set("ranks", ranks);
  fields.set("threads", threads);
  fields.set("parts", parts);
  fields.set("started-ms", started_ms);
  fields.set("ended-ms", ended_ms);
  return fields;
}

JobRecord JobRecord::from(const std::optional<Fields>& fields) {
  if (!fields) return {};
  return {fields->number("ranks"), fields->number("threads"), fields->number("parts"),
          fields->number("started-ms"), fields->number("ended-ms")};
}

Status status_of(const fs::path& run, std::uint64_t max_bytes) {
  std::error_code unknown;
  if (!is_directory(run, unknown)) return finished_status(run);
  const RunFolder folder(run);
  if (!folder.finished()) {
    const auto plan = folder.plan();
    if (!plan) throw TypedError(NoRun(), folder.name() + " holds no run");
    Status status = unfinished_status(folder, *plan, max_bytes);
    if (!folder.finished()) return status;  // It may have finished while we read its shards.
  }
  return finished_status(folder.result());
}

}  // namespace jouseki::run
