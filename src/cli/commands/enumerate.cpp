#include "cli/job_command.h"

namespace jouseki::cli {
namespace {

class Enumerate : public JobCommand {
  void declare(Options& options) override {
    options.rule(rule_.emplace());
    declare_new_run(options);
    options.flag("--counts-only", counts_only_, "Count the variants, and store no positions");
    options.properties(by_lists_, "Store no positions, but a tally by these");
    declare_layout(options, "Leave the positions in segments, each written once (if over 10 GB)",
                   "Copy the positions into one file, however large it is");
    declare_job(options);
    options.example("mpirun --bind-to none -np 2 jouseki enumerate free-renju --out runs/free");
  }
};

}  // namespace

std::unique_ptr<Command> make_enumerate() { return std::make_unique<Enumerate>(); }

}  // namespace jouseki::cli
