#include "run/status.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <limits>

#include "base/folder.h"
#include "base/progress.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "run/checkpoint/claims.h"
#include "run/finished.h"
#include "run/slices.h"

namespace jouseki::run {
namespace {

namespace fs = std::filesystem;

struct FinishedTask {
  std::uint64_t made_ms;
  std::uint64_t variants;
};

double seconds_between(std::uint64_t from_ms, std::uint64_t to_ms) {
  return to_ms > from_ms ? static_cast<double>(to_ms - from_ms) / 1000 : 0;
}

void add_jobs(const RunFolder& folder, Status& status) {
  status.jobs = jobs_of(folder);
  if (status.jobs.empty()) return;
  const JobRecord& latest = status.jobs.back();
  status.ranks = latest.ranks.size();
  status.threads = latest.ranks.empty() ? 0 : latest.ranks[0].threads;
  status.parts = latest.parts;
  status.seconds = latest.seconds;
}

// From the tasks that were finished since the latest job started.
void add_rate(std::vector<FinishedTask> tasks, Status& status) {
  if (status.jobs.empty()) return;
  const std::uint64_t started_ms = status.jobs.back().started_ms;
  std::erase_if(tasks, [&](const FinishedTask& task) { return task.made_ms < started_ms; });
  std::ranges::sort(tasks, {}, &FinishedTask::made_ms);
  Pace pace;
  double variants = 0;
  double now = 0;
  for (const FinishedTask& task : tasks) {
    now = seconds_between(started_ms, task.made_ms);
    pace.record(now);
    variants += static_cast<double>(task.variants);
  }
  if (status.running) now = std::max(now, seconds_between(started_ms, now_ms()));
  status.seconds = std::max(status.seconds, now);
  if (tasks.empty() || now == 0) return;

  const std::uint64_t left = status.tasks_total - status.tasks_done;
  status.variants_per_second = variants / now;
  status.seconds_left = pace.seconds_left(now, left);
  if (left > 0 && pace.stalled(now, left)) status.stalled_seconds = pace.idle_seconds(now);
}

// Returns which tasks are done.
std::vector<bool> survey(const Product& product, std::uint64_t max_bytes, Status& status) {
  std::vector<bool> done = product.files().present();
  std::vector<FinishedTask> finished;
  std::uint64_t bytes = 0;
  for (std::uint64_t task = 0; task < done.size(); ++task) {
    struct stat file {};
    done[task] = done[task] && ::stat(product.files().path(task).c_str(), &file) == 0;
    if (!done[task]) continue;
    try {
      bytes += file.st_size;
      const std::uint64_t variants = product.check(
          task, bytes <= max_bytes ? CheckLevel::data : CheckLevel::headers, kNeverStop);
      // File times come from a clock that lags by some milliseconds.
      const std::uint64_t made_ms =
          file.st_mtim.tv_sec * 1000 + file.st_mtim.tv_nsec / 1'000'000 + 10;
      finished.push_back({made_ms, variants});
      status.variants += variants;
    } catch (const result::DamagedFile& damage) {
      done[task] = false;
      status.damaged.emplace_back(damage.what());
    }
  }
  status.tasks_done = finished.size();
  add_rate(std::move(finished), status);
  return done;
}

// A job mends only the damage that it finds. So segments are checked just as closely as a job
// checks them, and whatever this reports is mended by a resume.
std::uint64_t bytes_to_read(const Plan& plan, CheckLevel level) {
  if (level != CheckLevel::data) return 0;
  if (!plan.split) return kMaxBytesChecked;
  return check_level_of(plan) == CheckLevel::data ? std::numeric_limits<std::uint64_t>::max() : 0;
}

// The number of tasks that the latest job computed, among the jobs that computed any.
std::uint64_t tasks_last_computed(const std::vector<JobRecord>& jobs) {
  std::uint64_t tasks = 0;
  for (auto job = jobs.rbegin(); job != jobs.rend() && tasks == 0; ++job) {
    for (const RankShare& rank : job->ranks) tasks += rank.tasks;
  }
  return tasks;
}

// Only the record of the jobs tells a task whose file is lost from one that is still to do.
void add_losses(const RunFolder& folder, const Plan& plan, Status& status) {
  const std::uint64_t computed = std::min(tasks_last_computed(status.jobs), plan.tasks);
  const std::uint64_t files = status.tasks_done + status.damaged.size();
  if (status.running || computed <= files) return;
  const bool was_assembled = !plan.split && is_absent(folder.files_of(plan).folder);
  status.damaged.push_back(was_assembled ? printable(folder.result().string()) + " is missing"
                                         : fmt::format("The work of {} is missing from {}",
                                                       counted(computed - files, "finished task"),
                                                       folder.name()));
}

// Runs a check, and notes the Error that it may throw.
template <class Check>
void note_fault(Status& status, const Check& check) {
  try {
    check();
  } catch (const Error& fault) {
    status.faults.emplace_back(fault.what());
  }
}

Status unfinished_status(const RunFolder& folder, const Plan& plan, CheckLevel level,
                         const Planner& planner) {
  const std::unique_ptr<Product> product = planner.product(folder, plan);
  Status status{.rule = plan.rule,
                .selection = plan.selection,
                .counts_only = plan.product == kCounts,
                .by = plan.by,
                .split = plan.split,
                .result = folder.result(),
                .variants_total = plan.variants(),
                .tasks_total = plan.tasks,
                .running = Claims::any_job_is_running(folder)};
  add_jobs(folder, status);
  const std::vector<bool> done = survey(*product, bytes_to_read(plan, level), status);
  if (level == CheckLevel::data) {
    add_losses(folder, plan, status);
    note_fault(status, [&] { product->check_inputs(); });
  }
  status.missing_parts = unfinished_shares(done, status.parts);
  return status;
}

// Checks the result file, and that it is the result of the plan beside it.
void check_files(const result::Reader& result, const Planner& planner) {
  const auto folder = RunFolder::around(result.path());
  const auto plan = folder ? folder->plan() : std::nullopt;
  try {
    check_result_file(result, check_level_of(result), planner);
  } catch (const Error& damage) {
    throw plan ? Error(with_remedy(damage, *plan)) : damage;
  }
}

Status finished_status(const result::Reader& result) {
  const auto tasks = static_cast<std::uint64_t>(result.file().integer("tasks").value_or(1));
  Status status{.rule = result.rule(),
                .selection = result.selection(),
                .counts_only = !result.has_positions(),
                .split = result.split() != nullptr,
                .complete = true,
                .result = result.path(),
                .variants = result.variants(),
                .variants_total = result.variants(),
                .tasks_done = tasks,
                .tasks_total = tasks};
  if (const auto folder = RunFolder::around(result.path())) add_jobs(*folder, status);
  return status;
}

Status status_of_result(const fs::path& file, CheckLevel level, const Planner& planner) {
  const result::Reader result(file, result::Segments::unchecked);
  Status status = finished_status(result);
  if (level == CheckLevel::data) note_fault(status, [&] { check_files(result, planner); });
  status.complete = status.faults.empty();
  if (status.complete) status.by = result.tallied();
  if (level == CheckLevel::none) return status;
  status.data_unread = status.complete && check_level_of(result) == CheckLevel::headers;
  if (!status.complete || !status.split) return status;

  const Plan plan = plan_within(result);
  const CheckLevel of_segments =
      level == CheckLevel::data ? check_level_of(plan) : CheckLevel::headers;
  status.data_unread = of_segments == CheckLevel::headers;
  std::vector<std::string> damaged = damaged_segments(result, of_segments);
  if (damaged.empty()) return status;
  status = unfinished_status(RunFolder(result.split()->folder()), plan, level, planner);
  status.damaged = std::move(damaged);
  return status;
}

// A damaged plan is bad input to a job. Here it is damage to the run, so it is an Error.
Plan plan_to_report(const RunFolder& folder) {
  try {
    if (auto plan = folder.plan()) return *std::move(plan);
  } catch (const TypedError<DamagedPlan>& damage) {
    throw Error(damage.what());
  }
  throw TypedError(NoRun(), folder.name() + " holds no run");
}

}  // namespace

Status status_of(const fs::path& run, CheckLevel level, const Planner& planner) {
  std::error_code unknown;
  if (!is_directory(run, unknown)) return status_of_result(run, level, planner);
  const RunFolder folder(run);
  if (!folder.has_result()) {
    Status status = unfinished_status(folder, plan_to_report(folder), level, planner);
    if (!folder.has_result()) return status;  // It may have finished while we read its shards.
  }
  return status_of_result(folder.result(), level, planner);
}

}  // namespace jouseki::run
