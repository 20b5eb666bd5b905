#include "report/runs/status.h"

#include "cli/command.h"
#include "cli/hints.h"
#include "rate/planner.h"
#include "report/runs/checks.h"
#include "report/runs/store.h"
#include "scoring/store.h"

namespace jouseki::cli {
namespace {

class ShowStatus : public Command {
  void declare(Options& options) override {
    options.argument(
        "RUN", run_,
        "A run's folder, its result file, or a store. If it is damaged, the exit status is 1");
    options.example("jouseki status runs/free");
  }

  Exit run() override {
    if (auto store = scoring::Store::open(run_)) return show(*store);
    const run::Status status = run::status_of(run_, run::CheckLevel::data, rate::Planner());
    const std::string resume =
        resume_command(status.result.parent_path(),
                       status.jobs.empty() ? "jouseki" : status.jobs.back().invocation.launcher);
    const bool sound = status.damaged.empty() && status.faults.empty();
    verify::History history = verify::history_of(run_);
    // Damage that has been found just now outweighs any check that passed before it.
    if (!sound) std::erase_if(history.checks, [](const auto& check) { return !check.problem; });
    if (json_) {
      report::Json json = report::status_json(status);
      json.update(report::checks_json(history));
      for (const verify::Check& check : history.checks) {
        if (sound && check.problem) json["damaged"].push_back(*check.problem);
      }
      print_json(json);
    } else {
      fmt::print("{}", report::status_text(status, history, {resume, "verify --quick"}));
    }
    return sound && !history.failed() ? Exit::done : Exit::failed;
  }

  Exit show(scoring::Store& store) const {
    report::StoreStatus status{store.subject().board};
    status.scores =
        store.read([&](const std::string& damage) { status.damaged.push_back(damage); });
    status.searches = store.searches();
    if (json_) print_json(status.to_json());
    if (!json_) fmt::print("{}", status.to_text());
    return status.damaged.empty() ? Exit::done : Exit::failed;
  }

  std::string run_;
};

}  // namespace

std::unique_ptr<Command> make_status() { return std::make_unique<ShowStatus>(); }

}  // namespace jouseki::cli
