#include "verify/verify.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/units.h"
#include "cli/hints.h"
#include "cli/job_command.h"
#include "cli/json.h"
#include "cluster/signals.h"

namespace jouseki::cli {
namespace {

class Verify : public Command {
  void declare(Options& options) override {
    options.argument("RUN", run_, "A run's folder, its result file, or an HDF5 export");
    options.flag("--quick", quick_, "Check only that the file is undamaged");
    declare_threads(options, threads_);
    options.example("mpirun --bind-to none -np 2 jouseki verify runs/free");
  }

  bool collective() const override { return true; }

  Exit run() override {
    cluster::Team team(cluster::stop_on_signals(), threads_);
    if (!team.leads()) {
      verify::serve_verification(team);
      return Exit::done;
    }
    mention_idle_cores(team);
    verify::Findings findings = verify::lead_verification(team, run_, quick_);
    if (findings.unfinished) findings.problems[0] += "; go on with: " + resume_command(run_);
    const bool ok = findings.problems.empty();
    if (json_) {
      print_json({{"ok", ok},
                  {"variants", findings.variants},
                  {"problems", findings.problems},
                  {"checked", ok ? Json(findings.scope) : Json()}});
    } else if (ok) {
      fmt::print("OK: {}.\n{}\n", counted(findings.variants, "variant"), findings.scope);
    } else {
      fmt::print("FAILED:\n  {}\n", fmt::join(findings.problems, "\n  "));
    }
    return ok ? Exit::done : Exit::failed;
  }

  std::string run_;
  bool quick_ = false;
  std::optional<int> threads_;
};

}  // namespace

std::unique_ptr<Command> make_verify() { return std::make_unique<Verify>(); }

}  // namespace jouseki::cli
