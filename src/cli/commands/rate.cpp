#include "cli/job_command.h"
#include "engine/command_line.h"

namespace jouseki::cli {
namespace {

class Rate : public JobCommand {
  void declare(Options& options) override {
    engine::Settings& engine = job_.run.engine;
    declare_new_run(options);
    options.option("--engine", "CMD", engine.command,
                   "A Gomocup engine and its arguments, run without a shell");
    options.option("--nodes", "N", engine.nodes, "The most nodes for a position");
    options.option("--turn-ms", "N", engine.turn_ms,
                   "The most milliseconds for a position (1000, unless --nodes is given)");
    declare_job(options);
    options.example("jouseki rate rif --engine ./pbrain-rapfi --nodes 1000 --out scores");
  }

  void complete_options() override {
    engine::Settings& engine = job_.run.engine;
    check_range("--nodes", engine.nodes, engine::Settings::kMaxNodes);
    check_range("--turn-ms", engine.turn_ms, engine::Settings::kMaxTurnMs);
    if (!engine.command.empty()) engine.command = engine::resolve_command(engine.command);
    job_.run.product = run::Product::scores;
  }
};

}  // namespace

std::unique_ptr<Command> make_rate() { return std::make_unique<Rate>(); }

}  // namespace jouseki::cli
