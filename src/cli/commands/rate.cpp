#include <fmt/format.h>

#include "base/passes.h"
#include "cli/job_command.h"
#include "cli/options/engine_options.h"
#include "cli/options/selection_options.h"

namespace jouseki::cli {
namespace {

class Rate : public JobCommand {
  void declare(Options& options) override {
    options.argument("RULE|RUN", rule_.emplace(),
                     "A rule, a run's folder, a store, or an HDF5 export");
    declare_new_run(options);
    engine_.declare(options, "A Gomocup engine and its arguments, run without a shell");
    selection_.declare(options);
    declare_job(options);
    options.example(
        "jouseki rate rif --opening Kagetsu --engine ./pbrain-rapfi --nodes 10000 --out scores");
  }

  void complete_options(const StopFlag& stop) override {
    engine::Settings engine = engine_.settings({});
    const auto source = selection_.open(*rule_, board());
    job_.request.product = rate::kScores;
    job_.request.rule = source.rule();
    if (!job_.folder.empty()) {
      selection_.inherit_ruleset(rate::ruleset_of_run(run::RunFolder(job_.folder)));
    }

    Passes passes;
    const auto on_progress = [&](auto doing, auto done, auto total) {
      stop.check();
      passes.show(doing, done, total);
    };
    auto selected = rate::choose(source, selection_.read(source), job_.request.force, on_progress);
    if (selected) selection_.mention_short_sample(selected->variants());
    engine.ruleset = selection_.ruleset(source);
    planner_ = rate::Planner({std::move(engine), std::move(selected)});
  }

  EngineOptions engine_;
  SelectionOptions selection_;
};

}  // namespace

std::unique_ptr<Command> make_rate() { return std::make_unique<Rate>(); }

}  // namespace jouseki::cli
