#include "run/job.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <thread>
#include <utility>

#include "base/units.h"
#include "cluster/progress.h"
#include "jouseki/count.h"
#include "run/admission.h"
#include "run/checkpoint/lock.h"
#include "run/status.h"
#include "run/time_limit.h"
#include "run/worker.h"

namespace jouseki::run {
namespace {

using Tasks = std::vector<std::uint64_t>;

// The ranks of a killed mpirun hold their locks for about a second more.
constexpr double kLockPatience = 3;
// A damaged shard makes the job compute it again, but on a bad disk that must not go on for ever.
constexpr int kMaxAttempts = 4;

Tasks range(std::uint64_t first, std::uint64_t last) {
  Tasks tasks(last - first);
  std::iota(tasks.begin(), tasks.end(), first);
  return tasks;
}

RunLock open_lock(const RunFolder& folder) {
  try {
    return RunLock(folder.lock());
  } catch (const Error& error) {
    throw InputError(error.what());
  }
}

void name_missing(const Shards& shards, Tasks missing) {
  std::ranges::sort(missing);
  const auto file = [&](std::uint64_t task) { return shards.id(task).path.filename().string(); };
  cluster::say(fmt::format("Missing, and to be computed: {}.", list_ranges(missing, file)));
}

// These are the closed form's. Every stage fails unless its walks find as many.
std::vector<result::hdf5::CountRow> totals_of(const Rule& rule) {
  std::vector<result::hdf5::CountRow> totals;
  for (const Ending& ending : rule.endings()) {
    totals.push_back({std::uint64_t(ending.moves()), count(ending).variants});
  }
  return totals;
}

class Job {
 public:
  Job(cluster::Team& team, const JobOptions& options, Plan plan)
      : team_(team),
        options_(options),
        folder_(options.folder),
        plan_(std::move(plan)),
        stage_(make_stage(plan_)),
        shards_(folder_, plan_, plan_.product),
        first_(share_start(plan_.tasks, options.part.index, options.part.count)),
        last_(share_start(plan_.tasks, options.part.index + 1, options.part.count)),
        lock_(open_lock(folder_)),
        limit_(options.time_limit ? std::optional(*options.time_limit - options.clock.seconds())
                                  : std::nullopt,
               team.stop()) {}

  void run() {
    take_tasks();
    if (!folder_.finished()) {
      prepare();
      try {
        work_until_sound();
      } catch (...) {
        record_end();
        throw;
      }
      record_end();
    }
    if (folder_.finished() && lock_.leave_last()) folder_.tidy();
  }

 private:
  // The whole of a run, from whatever shards it has to its result. A part leaves early, unless it
  // is the last to finish.
  void work(const Tasks& own) {
    complete(own);
    if (!take_assembly()) return;

    const StopFlag& stop = team_.stop();
    result::Writer result(folder_.result(), plan_.rule, totals_of(plan_.rule), plan_.chunk_rows);
    result.set("tasks", static_cast<std::int64_t>(plan_.tasks));
    cluster::Progress progress("Assembling", 0, shards_.size());
    stage_->begin_assembly(result, folder_, stop);
    for (std::uint64_t task = 0; task < shards_.size(); ++task) {
      ShardReader shard = shards_.open(task);
      stage_->assemble(task, shard, result, stop);
      shard.finish();
      progress.advance();
      progress.show();
    }
    stage_->end_assembly(result);
    result.finish();
  }

  void work_until_sound() {
    Tasks own = range(first_, last_);
    for (int attempt = 1;; ++attempt) {
      try {
        return work(own);
      } catch (const DamagedShard&) {
        if (attempt == kMaxAttempts) throw;
        // The assembly reads the shards of every part, so it falls to us to mend them.
        if (assembling_) own = range(0, plan_.tasks);
      }
    }
  }

  // Leaves each of the tasks with a sound shard.
  void complete(Tasks tasks) {
    const std::vector<bool> present = shards_.present();
    const auto is_present = [&](std::uint64_t task) { return present[task]; };
    const Tasks missing(std::stable_partition(tasks.begin(), tasks.end(), is_present), tasks.end());
    if (resumed_ && !missing.empty()) name_missing(shards_, missing);

    cluster::Progress progress(stage_->activity(), tasks.size() - missing.size(), tasks.size());
    const auto on_report = [&](std::uint64_t task, ByteView bytes) {
      const TaskReport report = TaskReport::unpack(bytes);
      if (!report.damage.empty()) cluster::say(report.damage + ", so it was computed again.");
      if (report.computed) limit_.made_progress();
      if (!present[task]) progress.advance();
    };
    team_.deal({.briefing = brief(folder_, plan_),
                .work = Worker{shards_, *stage_, syncer_, team_.stop()},
                .on_report = on_report,
                .on_tick = [&] { progress.show(); }},
               tasks);
  }

  void pause() const {
    team_.stop().check();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }

  void take_tasks() {
    for (const Stopwatch waited; !lock_.enter() || !lock_.take_tasks(first_, last_); pause()) {
      if (waited.seconds() < kLockPatience) continue;
      throw InputError(fmt::format(
          "another job is working on the same tasks in {}; wait for it, or stop it first",
          folder_.name()));
    }
    if (!lock_.works())
      cluster::say(
          "This file system has no locks, so a second job on these tasks would go unnoticed.");
  }

  // Whether it falls to this job to assemble the result. Parts that end together wait for each
  // other, so that one is left if the other dies.
  bool take_assembly() {
    const auto present = shards_.present();
    if (options_.part.count > 1 && std::ranges::count(present, false) > 0) return false;
    while (!lock_.take_assembly()) pause();
    assembling_ = true;
    folder_.sweep_assembly_drafts();
    return !folder_.finished();
  }

  void prepare() {
    folder_.make_shard_folder();
    folder_.sweep_shard_drafts(name_of(plan_.product), first_, last_);
    if (lock_.take_assembly()) {  // A killed assembly may have left a draft that fills the disk.
      folder_.sweep_assembly_drafts();
      lock_.drop_assembly();
      if (!options_.force && !folder_.finished()) check_room(folder_, plan_);
    }
    const auto present = shards_.present();
    resumed_ = options_.part.count == 1
                   ? folder_.shard_bytes() > 0
                   : std::count(present.begin() + first_, present.begin() + last_, true) > 0;
    record_ = {std::uint64_t(team_.ranks()), std::uint64_t(team_.threads()), options_.part.count,
               JobRecord::now_ms()};
    folder_.record_job(record_.to_fields());
    cluster::say(fmt::format(
        "{} {}{}: {} on {} of {}.", resumed_ ? "Resuming" : "Starting", plan_.rule.to_string(),
        plan_.product == Product::counts ? ", counts only" : "", counted(last_ - first_, "task"),
        counted(team_.ranks(), "rank"), counted(team_.threads(), "thread")));
  }

  void record_end() {
    record_.ended_ms = JobRecord::now_ms();
    // `status` reports the job that started last, so the record of a later part stays.
    if (JobRecord::from(folder_.latest_job()).started_ms <= record_.started_ms) {
      folder_.record_job(record_.to_fields());
    }
  }

  cluster::Team& team_;
  const JobOptions& options_;

  RunFolder folder_;
  Plan plan_;
  std::unique_ptr<Stage> stage_;
  Shards shards_;
  std::uint64_t first_;  // of this job's tasks
  std::uint64_t last_;
  RunLock lock_;
  TimeLimit limit_;
  Syncer syncer_;
  JobRecord record_;
  bool resumed_ = false;
  bool assembling_ = false;
};

// After a kill between the result and the tidying.
void tidy_if_possible(const RunFolder& folder) {
  try {
    if (folder.needs_tidying() && RunLock(folder.lock()).leave_last()) folder.tidy();
  } catch (const Error&) {
    return;  // The folder may be read-only by now.
  }
}

}  // namespace

void lead_job(cluster::Team& team, const JobOptions& options) {
  const RunFolder folder(options.folder);
  if (std::optional<Plan> plan = admit(folder, options.run, options.force)) {
    Job(team, options, std::move(*plan)).run();
  } else {
    cluster::say(folder.name() + " is already finished.");
    tidy_if_possible(folder);
  }
}

}  // namespace jouseki::run
