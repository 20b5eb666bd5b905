#include "verify/verify.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>

#include "base/text.h"
#include "base/units.h"
#include "cli/hints.h"
#include "cli/team_command.h"
#include "rate/planner.h"
#include "report/json.h"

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
    verify::Findings findings = verify::lead_verification(team, run_, quick_, rate::Planner());
    const std::string resume = resume_command(findings.folder, launcher(team));
    if (findings.unfinished) findings.problems[0] += "; go on with: " + resume;
    const std::vector<std::string> replaceable(findings.replaceable.begin(),
                                               findings.replaceable.end());
    if (!replaceable.empty()) {
      findings.problems.back() +=
          fmt::format(".\nTo mend the result, delete {}, and run: {}",
                      replaceable.size() == 1
                          ? printable(replaceable[0])
                          : fmt::format("these {} segments", with_commas(replaceable.size())),
                      resume);
    }
    const bool ok = findings.problems.empty();
    if (json_) {
      print_json({{"ok", ok},
                  {"variants", findings.variants},
                  {"problems", findings.problems},
                  {"replaceable", replaceable},
                  {"checked", ok ? Json(findings.scope) : Json()}});
    } else if (ok) {
      fmt::print("OK: {}.\n{}\n", counted(findings.variants, "variant"), findings.scope);
    } else {
      fmt::print("FAILED:\n  {}\n", fmt::join(findings.problems, "\n  "));
    }
    std::fflush(stdout);  // MPI can stall as it ends.
    return ok ? Exit::done : Exit::failed;
  }

  std::string run_;
  bool quick_ = false;
};

}  // namespace

std::unique_ptr<Command> make_verify() { return std::make_unique<Verify>(); }

}  // namespace jouseki::cli
