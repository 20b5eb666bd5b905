#include "cli/job_command.h"

namespace jouseki::cli {
namespace {

class Resume : public JobCommand {
  void declare(Options& options) override {
    options.argument("DIR", folder_.emplace(), "The run's folder");
    options.flag("--counts-only", counts_only_, "Refuse unless the run only counts");
    options.properties(by_lists_, "Refuse unless the run tallies by these");
    declare_layout(options, "Refuse unless the run is split", "Refuse if the run is split");
    declare_job(options);
    options.example("mpirun --bind-to none -np 8 jouseki resume runs/free --time-limit 55m");
  }
};

}  // namespace

std::unique_ptr<Command> make_resume() { return std::make_unique<Resume>(); }

}  // namespace jouseki::cli
