// What the commands that work on a run have in common: `enumerate`, `resume` and `rate`.
#pragma once

#include <optional>

#include "cli/team_command.h"
#include "rate/planner.h"
#include "run/jobs/job.h"
#include "run/status.h"

namespace jouseki::cli {

class JobCommand : public TeamCommand {
 protected:
  // Declares the options of every job. They come after the command's own.
  void declare_job(Options& options);
  // --out and --dry-run, for a command that can begin a run. They come after its RULE.
  void declare_new_run(Options& options);
  // --split and --one-file, each with its help.
  void declare_layout(Options& options, const std::string& split, const std::string& one_file);
  // Called on the leader alone, before the folder is touched. It must set any rule that was given.
  virtual void complete_options(const StopFlag&) {
    if (rule_) job_.request.rule = Rule::parse(*rule_, board().value_or(Board()));
  }
  // The board of --board, or else that of the folder's run.
  std::optional<Board> board() const;

  // The rule as typed, if the command takes one.
  std::optional<std::string> rule_;
  std::optional<std::string> folder_;
  bool counts_only_ = false;
  std::vector<std::string> by_lists_;
  run::JobOptions job_;
  rate::Planner planner_;

 private:
  bool collective() const final { return !dry_run_ && TeamCommand::collective(); }
  // Runs the job on every rank, and prints how the run stands after it.
  Exit run() final;

  void read_options(const StopFlag& stop);
  void print_forecast() const;
  std::string command_to_go_on() const;
  void print_summary(const run::Status& status) const;
  Exit lead(cluster::Team& team);

  bool dry_run_ = false;
  bool split_ = false;
  bool one_file_ = false;
};

}  // namespace jouseki::cli
