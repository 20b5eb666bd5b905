// What the commands that run on every rank of an MPI job have in common.
#pragma once

#include "cli/command.h"
#include "cluster/team.h"
#include "run/jobs/job.h"

namespace jouseki::cli {

class TeamCommand : public Command {
 protected:
  bool collective() const override { return !no_mpi_; }

  // --threads, --patience and --no-mpi.
  void declare_team(Options& options, const std::string& threads =
                                          "Threads in each rank (its share of the node's cores)");
  void declare_threads(Options& options, const std::string& help);
  void declare_time_limit(Options& options);
  static void declare_part(Options& options, run::Part& part);
  // Every rank calls it. `subject` has the words that tell this job from another of the command.
  cluster::Team join_team(std::vector<std::string> subject, run::Part part = {});
  // What to type in place of `jouseki` to start another job like this one.
  std::string launcher(const cluster::Team& team) const;
  // Warns if mpirun's binding keeps cores from the job.
  static void mention_idle_cores(const cluster::Team& team);

  cluster::TeamOptions team_options_;

 private:
  bool no_mpi_ = false;
};

}  // namespace jouseki::cli
