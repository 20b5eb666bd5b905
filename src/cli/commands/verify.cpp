#include "base/progress.h"
#include "base/stopwatch.h"
#include "cli/hints.h"
#include "cli/team_command.h"
#include "rate/planner.h"
#include "report/runs/findings.h"

namespace jouseki::cli {
namespace {

class Verify : public TeamCommand {
  void declare(Options& options) override {
    options.argument("RUN", run_, "A run's folder, its result file, or an HDF5 export");
    options.flag("--quick", job_.quick, "Check only that the file is undamaged");
    declare_team(options);
    declare_time_limit(options);
    declare_part(options, job_.part);
    options.example("mpirun --bind-to none -np 2 jouseki verify runs/free");
  }

  Exit run() override {
    const Stopwatch clock;
    cluster::Team team = join_team({run_}, job_.part);
    if (!team.leads()) {
      verify::serve_verification(team);
      return Exit::done;
    }
    mention_idle_cores(team);
    job_.run = run_;
    if (team_options_.time_limit) job_.time_limit = *team_options_.time_limit - clock.seconds();
    const verify::Findings findings = verify::lead_verification(team, job_, rate::Planner());
    const bool stopped = findings.reach == verify::Findings::Reach::stopped;
    if (stopped) {
      say(findings.recorded
              ? "Stopped. To go on, repeat the command."
              : "Stopped. No record can be kept here, so the next check starts again.");
    }
    const std::string resume = resume_command(findings.folder, launcher(team));
    if (json_) print_json(report::findings_json(findings, resume));
    if (!json_) fmt::print("{}", report::findings_text(findings, resume));
    std::fflush(stdout);  // MPI can stall as it ends.
    if (stopped) return Exit::stopped;
    return findings.problems.empty() ? Exit::done : Exit::failed;
  }

  std::string run_;
  verify::Options job_;
};

}  // namespace

std::unique_ptr<Command> make_verify() { return std::make_unique<Verify>(); }

}  // namespace jouseki::cli
