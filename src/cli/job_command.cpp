#include "cli/job_command.h"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstdio>

#include "base/launcher.h"
#include "base/progress.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/hints.h"
#include "report/rules/tally.h"
#include "report/runs/forecast.h"
#include "report/runs/status.h"
#include "run/admission.h"
#include "run/jobs/worker.h"

namespace jouseki::cli {

void JobCommand::declare_new_run(Options& options) {
  options.option("-o,--out", "DIR", folder_, "The run's folder: new, empty, or this run's own");
  options.flag("--dry-run", dry_run_,
               "Keep nothing; give the plan, the disk and the time it needs");
}

void JobCommand::declare_layout(Options& options, const std::string& split,
                                const std::string& one_file) {
  options.flag("--split", split_, split);
  options.flag("--one-file", one_file_, one_file);
}

void JobCommand::declare_job(Options& options) {
  run::Request& request = job_.request;
  declare_team(options);
  declare_time_limit(options);
  declare_part(options, job_.part);
  options.option("--tasks", "N", request.tasks,
                 "Divide the run into this many tasks (by its size and the job's)");
  options.option("--prefix-depth", "K", request.prefix_depth,
                 "Store the counts of prefixes of K moves");
  options.option("--board", "N", request.board, "The board's size, 5 to 15 (15)");
  options.flag("--force", request.force, "Start even if the job looks too large");
}

Exit JobCommand::run() {
  check_range("--tasks", job_.request.tasks, run::kMaxTasks);
  job_.request.by = properties_of(by_lists_);
  if (split_ && one_file_) throw InputError("give --split or --one-file, not both");
  if (split_ && (counts_only_ || !job_.request.by.empty())) {
    throw InputError(fmt::format("--split is for positions, and {} stores none",
                                 counts_only_ ? "--counts-only" : "--by"));
  }
  if (dry_run_) {
    read_options(kNeverStop);
    print_forecast();
    return Exit::done;
  }
  if (!folder_) {
    throw InputError(fmt::format("--out is required\nSee 'jouseki {} --help'.", name()));
  }

  std::vector<std::string> subject = {*folder_};
  if (rule_) subject.insert(subject.begin(), {*rule_, "--out"});
  job_.time_limit = team_options_.time_limit;
  cluster::Team team = join_team(subject, job_.part);
  if (team.leads()) return lead(team);
  run::serve_run(team, planner_);
  return Exit::done;
}

std::optional<Board> JobCommand::board() const {
  if (job_.request.board || !folder_) return job_.request.board;
  const auto plan = run::RunFolder(*folder_).plan();
  return plan ? std::optional(plan->rule.board()) : std::nullopt;
}

void JobCommand::read_options(const StopFlag& stop) {
  if (folder_ == "") throw InputError("the folder's name is empty");
  job_.folder = folder_.value_or("");
  if (counts_only_ || !job_.request.by.empty()) job_.request.product = run::kCounts;
  if (split_ || one_file_) job_.request.split = split_;
  complete_options(stop);
}

void JobCommand::print_forecast() const {
  const run::RunFolder folder(job_.folder);
  run::Request request = job_.request;
  request.force = true;  // A run that looks too large is just the one to ask about.
  // A dry run forms no team, so it takes the job's size from what the launcher says.
  const std::optional<Launch> launched = TeamCommand::collective() ? launch() : std::nullopt;
  const int ranks = std::max(1, launched ? launched->ranks.value_or(1) : 1);
  const int threads = std::max(1, tbb::this_task_arena::max_concurrency() / ranks);
  request.fit_to(ranks * job_.part.count, team_options_.threads.value_or(threads));
  const run::Plan plan = run::plan_for(folder, request, planner_);
  StopFlag stop;
  const run::Forecast cost = run::forecast(*planner_.product(folder, plan), stop);
  if (json_) return print_json(report::forecast_json(plan, cost));
  const auto free = job_.folder.empty() ? std::nullopt : std::optional(folder.free_bytes());
  fmt::print("{}", report::forecast_text(plan, cost, rule_.value_or(""), free));
}

std::string JobCommand::command_to_go_on() const {
  std::string line = resume_command(job_.folder, job_.invocation.launcher);
  if (job_.part.count > 1) line += fmt::format(" --part {}/{}", job_.part.index, job_.part.count);
  if (team_options_.threads) line += fmt::format(" --threads {}", *team_options_.threads);
  return line + (job_.request.force ? " --force" : "");
}

void JobCommand::print_summary(const run::Status& status) const {
  const auto tally =
      status.complete && !status.by.empty() ? result::Reader(status.result).tally() : std::nullopt;
  if (json_) {
    report::Json summary = report::status_json(status);
    if (tally) summary["tally"] = report::tally_json(*tally);
    return print_json(summary);
  }
  if (tally) fmt::print("{}\n", report::tally_text(*tally));
  fmt::print("{}", report::job_summary(status, rule_.value_or("")));
}

Exit JobCommand::lead(cluster::Team& team) {
  try {
    read_options(team.stop());
  } catch (const Stopped&) {
    say("Stopped while choosing the variants. To go on, repeat the command.");
    return Exit::stopped;
  }
  mention_idle_cores(team);
  job_.invocation = {name(), shell_line(words_), launcher(team)};

  bool whole = false;
  bool stopped = false;
  try {
    whole = run::lead_job(team, job_, planner_);
  } catch (const Stopped&) {
    stopped = true;
    say("Stopped. To go on: " + command_to_go_on());
  }
  run::Status status = run::status_of(
      job_.folder, whole ? run::CheckLevel::none : run::CheckLevel::headers, planner_);
  status.ranks = team.ranks();
  status.threads = team.threads();
  status.seconds = job_.clock.seconds();
  status.running = false;
  print_summary(status);
  std::fflush(stdout);  // MPI can stall as it ends, once mpirun has begun to kill the job.
  return stopped && !status.complete ? Exit::stopped : Exit::done;
}

}  // namespace jouseki::cli
