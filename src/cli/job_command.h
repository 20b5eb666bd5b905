// What the commands that work on a run have in common: `enumerate`, `resume` and `rate`.
#pragma once

#include <optional>

#include "cli/team_command.h"
#include "run/job.h"

namespace jouseki::cli {

// Throws InputError unless the value, if there is one, is from 1 to `max`.
void check_range(std::string_view option, std::optional<std::uint64_t> value, std::uint64_t max);

class JobCommand : public TeamCommand {
 protected:
  // Those of every job. They come after the command's own.
  void declare_job(Options& options);
  // RULE, --out and --dry-run, for a command that can begin a run.
  void declare_new_run(Options& options);
  // Called on the leader alone, once the rule is parsed and before the folder is touched.
  virtual void complete_options() {}

  // The rule as typed, if the command takes one. Without --board it is on the board of the run.
  std::optional<std::string> rule_;
  std::optional<std::string> folder_;
  bool counts_only_ = false;
  run::JobOptions job_;

 private:
  bool collective() const final { return !dry_run_ && TeamCommand::collective(); }
  // Runs the job on every rank, and prints how the run stands after it.
  Exit run() final;

  void read_options();
  std::string command_to_go_on() const;
  Exit lead(cluster::Team& team);

  bool dry_run_ = false;
};

}  // namespace jouseki::cli
