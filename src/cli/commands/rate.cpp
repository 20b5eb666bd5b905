#include "cli/job_command.h"
#include "engine/command_line.h"

namespace jouseki::cli {
namespace {

class Rate : public JobCommand {
  void declare(Options& options) override {
    options.rule(rule_.emplace());
    options.option("-o,--out", "DIR", folder_, "The run's folder: new, empty, or this run's own",
                   Options::Need::required);
    options.option("--engine", "CMD", engine_.command,
                   "A Gomocup engine and its arguments, run without a shell");
    options.option("--nodes", "N", engine_.nodes, "The most nodes for a position");
    options.option("--turn-ms", "N", engine_.turn_ms,
                   "The most milliseconds for a position (1000, unless --nodes is given)");
    declare_job(options);
    options.example("jouseki rate rif --engine ./pbrain-rapfi --nodes 1000 --out scores");
  }

  void complete_options() override {
    check_range("--nodes", engine_.nodes, engine::Settings::kMaxNodes);
    check_range("--turn-ms", engine_.turn_ms, engine::Settings::kMaxTurnMs);
    if (!engine_.command.empty()) engine_.command = engine::resolve_command(engine_.command);
    job_.run.product = run::Product::scores;
    job_.run.engine = engine_;
  }

  Exit run() override { return run_job(folder_); }

  std::string folder_;
  engine::Settings engine_;
};

}  // namespace

std::unique_ptr<Command> make_rate() { return std::make_unique<Rate>(); }

}  // namespace jouseki::cli
