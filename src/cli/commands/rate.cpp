#include <fmt/format.h>

#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "cli/job_command.h"
#include "cli/passes.h"
#include "cli/selection.h"
#include "engine/command_line.h"
#include "run/admission.h"

namespace jouseki::cli {
namespace {

// Throws InputError if there are none, or as soon as it knows that there are too many.
run::SelectedRows rows_of(select::Filter& filter, const Rule& rule, bool force) {
  const auto check_size = [&](std::uint64_t variants) {
    if (force || variants <= run::kMaxScores) return;
    throw TypedError(run::TooLong{false},
                     "the options leave more than " + counted(run::kMaxScores, "variant"));
  };
  check_size(filter.estimate());
  run::SelectedRows rows(rule.endings().size());
  std::uint64_t variants = 0;
  const auto take = [&](const select::Batch& batch) {
    variants += batch.size();
    check_size(variants);
    auto& own = rows[rule.ending(batch.moves) - rule.endings().data()];
    own.insert(own.end(), batch.rows.begin(), batch.rows.end());
  };
  filter.for_each(
      "Selecting", [](select::Batch&) {}, take);
  if (variants == 0) throw InputError("there is no variant to score, as the selection is empty");
  return rows;
}

class Rate : public JobCommand {
  void declare(Options& options) override {
    engine::Settings& engine = job_.run.engine;
    options.argument("RULE|RUN", rule_.emplace(), "A rule, a run's folder, or an HDF5 export");
    declare_new_run(options);
    options.option("--engine", "CMD", engine.command,
                   "A Gomocup engine and its arguments, run without a shell");
    options.option("--nodes", "N", engine.nodes, "The most nodes for a position");
    options.option("--turn-ms", "N", engine.turn_ms,
                   "The most milliseconds for a position (1000, unless --nodes is given)");
    selection_.declare(options);
    declare_job(options);
    options.example(
        "jouseki rate rif --opening Kagetsu --engine ./pbrain-rapfi --nodes 10000 --out scores");
  }

  void complete_options(const StopFlag& stop) override {
    engine::Settings& engine = job_.run.engine;
    check_range("--nodes", engine.nodes, engine::Settings::kMaxNodes);
    check_range("--turn-ms", engine.turn_ms, engine::Settings::kMaxTurnMs);
    if (!engine.command.empty()) engine.command = engine::resolve_command(engine.command);
    job_.run.product = run::Product::scores;

    const auto source = select::Source::open(*rule_, board());
    job_.run.rule = source.rule();
    const run::RunFolder folder(job_.folder);
    const auto plan = job_.folder.empty() ? std::nullopt : folder.plan();
    if (plan && plan->engine) {
      selection_.inherit_ruleset(plan->engine->ruleset_or_renju());
    }
    const select::FilterOptions& options = selection_.read(source);
    // A result that was copied without its plan has its own game too.
    const bool finished = !job_.folder.empty() && folder.has_result();
    engine.ruleset = finished ? selection_.given_ruleset() : selection_.ruleset(source);
    if (source.selection() || selection_.narrows()) select(source, options, stop);
  }

  void select(const select::Source& source, const select::FilterOptions& options,
              const StopFlag& stop) {
    Passes passes;
    select::Filter filter(source, options, [&](auto doing, auto done, auto total) {
      stop.check();
      passes.show(doing, done, total);
    });
    job_.run.selected = rows_of(filter, source.rule(), job_.force);
    job_.run.selection = run::Selection::of(job_.run.selected, printable(filter.description()));
    selection_.mention_short_sample(job_.run.selection->variants());
  }

  SelectionOptions selection_;
};

}  // namespace

std::unique_ptr<Command> make_rate() { return std::make_unique<Rate>(); }

}  // namespace jouseki::cli
