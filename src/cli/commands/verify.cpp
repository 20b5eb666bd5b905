#include "verify/verify.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/units.h"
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
    options.json(json_);
    options.example("mpirun --bind-to none -np 2 jouseki verify runs/free");
  }

  bool collective() const override { return true; }

  Exit run() override {
    Team team(stop_on_signals(), threads_);
    if (!team.leads()) {
      serve_verification(team);
      return Exit::done;
    }
    mention_idle_cores(team);
    const Verdict verdict = lead_verification(team, run_, quick_);
    const bool ok = verdict.problems.empty();
    if (json_) {
      print_json({{"ok", ok},
                  {"variants", verdict.variants},
                  {"problems", verdict.problems},
                  {"checked", ok ? Json(verdict.scope) : Json()}});
    } else if (ok) {
      fmt::print("OK: {}.\n{}\n", counted(verdict.variants, "variant"), verdict.scope);
    } else {
      fmt::print("FAILED:\n  {}\n", fmt::join(verdict.problems, "\n  "));
    }
    return ok ? Exit::done : Exit::failed;
  }

  std::string run_;
  bool quick_ = false;
  std::optional<int> threads_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_verify() { return std::make_unique<Verify>(); }

}  // namespace jouseki::cli
