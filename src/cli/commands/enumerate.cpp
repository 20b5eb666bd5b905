#include "cli/job_command.h"

namespace jouseki::cli {
namespace {

class Enumerate : public JobCommand {
  void declare(Options& options) override {
    options.rule(rule_.emplace());
    options.option("-o,--out", "DIR", folder_, "The run's folder: new, empty, or this run's own",
                   Options::Need::required);
    options.flag("--counts-only", counts_only_, "Count the variants, and store no positions");
    declare_job(options);
    options.example("mpirun --bind-to none -np 2 jouseki enumerate free-renju --out runs/free");
  }

  Exit run() override {
    if (counts_only_) job_.run.product = run::Product::counts;
    return run_job(folder_);
  }

  std::string folder_;
  bool counts_only_ = false;
};

}  // namespace

std::unique_ptr<Command> make_enumerate() { return std::make_unique<Enumerate>(); }

}  // namespace jouseki::cli
