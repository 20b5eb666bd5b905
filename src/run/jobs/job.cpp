#include "run/jobs/job.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <numeric>
#include <thread>
#include <utility>

#include "base/folder.h"
#include "base/progress.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "run/admission.h"
#include "run/checkpoint/claims.h"
#include "run/checkpoint/shards.h"
#include "run/finished.h"
#include "run/jobs/job_recorder.h"
#include "run/jobs/time_limit.h"
#include "run/jobs/worker.h"
#include "run/slices.h"

namespace jouseki::run {
namespace {

using Tasks = std::vector<std::uint64_t>;

// A damaged shard makes the job compute it again, but on a bad disk that must not go on for ever.
constexpr int kMaxAttempts = 4;

Tasks range(std::uint64_t first, std::uint64_t last) {
  Tasks tasks(last - first);
  std::iota(tasks.begin(), tasks.end(), first);
  return tasks;
}

// What follows the rule when a job says what it does.
std::string scope_of(const Plan& plan) {
  if (plan.selection) return ", " + counted(plan.variants(), "selected variant");
  if (!plan.by.empty()) return ", a tally by " + to_string(plan.by);
  return plan.product == kCounts ? ", counts only" : "";
}

void tidy_if_last(const RunFolder& folder, Claims& claims) {
  try {
    if (claims.leave_last()) folder.tidy();
  } catch (const Stopped&) {
    return;  // The run is finished all the same.
  }
}

class Job {
 public:
  Job(cluster::Team& team, const JobOptions& options, Product& product)
      : team_(team),
        options_(options),
        product_(product),
        folder_(product.folder()),
        plan_(product.plan()),
        first_(share_start(plan_.tasks, options.part.index, options.part.count)),
        last_(share_start(plan_.tasks, options.part.index + 1, options.part.count)),
        claims_(folder_, name_, team.stop()),
        limit_(options.time_limit ? std::optional(*options.time_limit - options.clock.seconds())
                                  : std::nullopt,
               team.stop()) {}

  // Returns whether the run has its whole result.
  bool run() {
    claims_.take_tasks(first_, last_);
    const bool whole = assembled_by_another() || work();
    recorder_.reset();
    if (whole) tidy_if_last(folder_, claims_);
    return whole;
  }

 private:
  // The whole of a run, from whatever files it has to its result. A part leaves early, unless it is
  // the last to finish.
  bool work() {
    prepare();
    // The assembly will read all of every shard. A part may not get that far, so it reads its own.
    complete(range(first_, last_), is_part() && !plan_.split ? CheckLevel::data : usual_level());
    if (is_part() && !all_present()) return assembled_by_another();

    take_assembly();
    if (assembled_by_another()) return true;
    if (is_part()) complete(range(0, plan_.tasks), usual_level());
    replace_the_vanished();
    if (!folder_.has_result()) write_result();
    return true;
  }

  void prepare() {
    make_folder(product_.files().folder);
    product_.files().sweep_drafts(first_, last_);
    if (claims_.take_assembly()) {  // A killed assembly may have left a draft that fills the disk.
      folder_.sweep_assembly_drafts();
      claims_.drop_assembly();
      if (!options_.request.force && !assembled_by_another()) check_room(product_);
    }
    const std::vector<bool> found = present();
    resumed_ = std::count(found.begin() + first_, found.begin() + last_, true) > 0 ||
               (!is_part() && (folder_.has_result() || folder_.shard_bytes() > 0));
    recorder_.emplace(team_, options_, name_);
    say(fmt::format("{} {}{}: {} on {} of {}.", resumed_ ? "Resuming" : "Starting",
                    plan_.rule.to_string(), scope_of(plan_), counted(last_ - first_, "task"),
                    counted(team_.ranks(), "rank"), counted(team_.threads(), "thread")));
  }

  // Leaves each of the tasks with a file that passes the check. The missing ones come first, so
  // that a job too short to check the others still gains something.
  void complete(Tasks tasks, CheckLevel level) {
    const std::vector<bool> found = present();
    const auto is_missing = [&](std::uint64_t task) { return !found[task]; };
    const Tasks missing(tasks.begin(),
                        std::stable_partition(tasks.begin(), tasks.end(), is_missing));
    if (resumed_ && !missing.empty()) {
      const auto file = [&](std::uint64_t task) {
        return product_.files().path(task).filename().string();
      };
      say(fmt::format("Missing, and to be computed: {}.", list_ranges(missing, file)));
    }

    Progress progress(product_.activity(), tasks.size() - missing.size(), tasks.size());
    const auto on_report = [&](std::uint64_t task, int rank, ByteView bytes) {
      const TaskReport report = TaskReport::unpack(bytes);
      if (is_missing(task)) progress.advance();
      if (!report.damage.empty()) say(report.damage + ", so it was computed again.");
      if (!report.computed) return;
      recorder_->count_task(rank);
      limit_.made_progress();
    };
    const auto on_tick = [&] {
      progress.show();
      recorder_->keep_up();
    };
    std::optional<Probe> probe;
    if (team_.ranks() > 1) probe.emplace(product_.files().folder);
    team_.deal({.briefing = probe ? brief(product_, level, *probe) : Bytes(),
                .work = Worker{product_, level, team_.stop()},
                .on_report = on_report,
                .on_tick = on_tick,
                .commits = plan_.split},
               tasks);
  }

  // A rank may have reported a file that is then not there. No assembly reads segments, so nothing
  // else would notice.
  void replace_the_vanished() {
    for (int attempt = 1; !all_present(); ++attempt) {
      if (attempt == kMaxAttempts) {
        throw Error("the files of finished tasks keep vanishing from " + folder_.name());
      }
      resumed_ = true;
      complete(range(0, plan_.tasks), CheckLevel::headers);
    }
  }

  // Parts that end together wait for the claim, so that one can take over if the other dies.
  void take_assembly() {
    while (!claims_.take_assembly()) {
      team_.stop().check();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    folder_.sweep_assembly_drafts();
  }

  // An assembly that is stopped starts again, so it is no progress until it is done. Hence the time
  // limit does not stop a job that has nothing else to do, and a loop of short jobs ends.
  void write_result() {
    const auto on_step = [&] { recorder_->keep_up(); };
    for (std::map<std::uint64_t, int> attempts;;) {
      try {
        return product_.write_result(team_.stop(), on_step);
      } catch (const TypedError<DamagedTask, Error>& damage) {
        if (++attempts[damage.task] == kMaxAttempts) throw;
        complete(range(damage.task, plan_.tasks), CheckLevel::data);
      }
    }
  }

  CheckLevel usual_level() const {
    return plan_.split ? check_level_of(plan_) : CheckLevel::headers;
  }
  bool is_part() const { return options_.part.count > 1; }
  // The result file of a split run may be there while segments are missing.
  bool assembled_by_another() const { return !plan_.split && folder_.has_result(); }

  bool all_present() const { return std::ranges::count(present(), false) == 0; }
  // Other hosts may have written since this one last looked.
  std::vector<bool> present() const {
    refresh_listing(product_.files().folder);
    return product_.files().present();
  }

  cluster::Team& team_;
  const JobOptions& options_;

  std::string name_ = new_job_name();
  Product& product_;
  const RunFolder& folder_;
  const Plan& plan_;
  std::uint64_t first_;  // of this job's tasks
  std::uint64_t last_;
  Claims claims_;
  TimeLimit limit_;
  std::optional<JobRecorder> recorder_;
  bool resumed_ = false;
};

// A job may have been killed after it wrote the result, and before it tidied the folder.
void tidy_if_possible(const RunFolder& folder, const StopFlag& stop) {
  if (!folder.needs_tidying()) return;
  try {
    Claims claims(folder, new_job_name(), stop);
    claims.take_tasks(0, 0);
    tidy_if_last(folder, claims);
  } catch (const Error&) {
    return;  // The folder may be read-only by now.
  }
}

}  // namespace

bool lead_job(cluster::Team& team, const JobOptions& options, const Planner& planner) {
  const RunFolder folder(options.folder);
  Request request = options.request;
  request.fit_to(team.ranks() * options.part.count, team.threads());
  if (const auto product = admit(folder, request, planner)) {
    return Job(team, options, *product).run();
  }
  say(folder.name() + " is already finished.");
  tidy_if_possible(folder, team.stop());
  return true;
}

}  // namespace jouseki::run
