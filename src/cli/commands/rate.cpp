#include <fmt/format.h>

#include "base/passes.h"
#include "cli/job_command.h"
#include "cli/options/selection_options.h"
#include "engine/command_line.h"

namespace jouseki::cli {
namespace {

class Rate : public JobCommand {
  void declare(Options& options) override {
    options.argument("RULE|RUN", rule_.emplace(), "A rule, a run's folder, or an HDF5 export");
    declare_new_run(options);
    options.option("--engine", "CMD", engine_,
                   "A Gomocup engine and its arguments, run without a shell");
    options.option("--nodes", "N", nodes_, "The most nodes for a position");
    options.option("--turn-ms", "N", turn_ms_,
                   "The most milliseconds for a position (1000, unless --nodes is given)");
    selection_.declare(options);
    declare_job(options);
    options.example(
        "jouseki rate rif --opening Kagetsu --engine ./pbrain-rapfi --nodes 10000 --out scores");
  }

  void complete_options(const StopFlag& stop) override {
    check_range("--nodes", nodes_, scores::Effort::kMaxNodes);
    check_range("--turn-ms", turn_ms_, scores::Effort::kMaxMilliseconds);
    const std::string command = engine_.empty() ? "" : engine::resolve_command(engine_);
    const auto source = select::Source::open(*rule_, board());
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
    const scores::Effort effort{nodes_.value_or(0), turn_ms_.value_or(0)};
    planner_ =
        rate::Planner({{command, {}, effort, selection_.ruleset(source)}, std::move(selected)});
  }

  std::string engine_;
  std::optional<std::uint64_t> nodes_;
  std::optional<std::uint64_t> turn_ms_;
  SelectionOptions selection_;
};

}  // namespace

std::unique_ptr<Command> make_rate() { return std::make_unique<Rate>(); }

}  // namespace jouseki::cli
