#include "cli/hints.h"
#include "cli/team_command.h"
#include "rate/planner.h"
#include "report/runs/findings.h"

namespace jouseki::cli {
namespace {

class Verify : public TeamCommand {
  void declare(Options& options) override {
    options.argument("RUN", run_, "A run's folder, its result file, or an HDF5 export");
    options.flag("--quick", quick_, "Check only that the file is undamaged");
    declare_team(options);
    options.example("mpirun --bind-to none -np 2 jouseki verify runs/free");
  }

  Exit run() override {
    cluster::Team team = join_team({run_});
    if (!team.leads()) {
      verify::serve_verification(team);
      return Exit::done;
    }
    mention_idle_cores(team);
    const verify::Findings findings =
        verify::lead_verification(team, run_, quick_, rate::Planner());
    const std::string resume = resume_command(findings.folder, launcher(team));
    if (json_) print_json(report::findings_json(findings, resume));
    if (!json_) fmt::print("{}", report::findings_text(findings, resume));
    std::fflush(stdout);  // MPI can stall as it ends.
    return findings.problems.empty() ? Exit::done : Exit::failed;
  }

  std::string run_;
  bool quick_ = false;
};

}  // namespace

std::unique_ptr<Command> make_verify() { return std::make_unique<Verify>(); }

}  // namespace jouseki::cli
