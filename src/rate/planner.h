// Adds runs that have an engine score a rule's variants, or a selection of them, to those that
// `run` knows.
#pragma once

#include <memory>
#include <optional>

#include "engine/settings.h"
#include "rate/selection.h"
#include "run/planner.h"
#include "scoring/run_batches.h"

namespace jouseki::rate {

// The name of the product. Each of its tasks is one batch.
inline constexpr const char* kScores = scoring::RunBatches::kStem;

// The cause of an error: a new run was asked for, but no engine.
struct NoEngine {};

// What someone asks for, beyond a run::Request.
struct Options {
  // An empty command or a limit of 0 was left out. A resumed run then inherits it.
  engine::Settings engine{};
  std::optional<Selection> selection{};  // Without it, the run is for the whole rule.
};

class Planner : public run::Planner {
 public:
  // This one begins no run of scores, but goes on with any.
  Planner() = default;
  explicit Planner(Options options) : options_(std::move(options)) {}

  // Unless the request is forced, this throws if the run would be TooLong.
  run::Plan new_plan(const run::Request& request) const override;
  run::Plan plan_of(const result::Reader& result, const run::Request& request) const override;
  void check_settings(const run::RunFolder& folder, const run::Plan& plan) const override;
  // The planner must outlive the product.
  std::unique_ptr<run::Product> product(const run::RunFolder& folder,
                                        const run::Plan& plan) const override;

 private:
  std::optional<Options> options_;
};

// The ruleset that a folder's run scores for. Nothing if the folder holds no such run.
std::optional<scores::Ruleset> ruleset_of_run(const run::RunFolder& folder);

}  // namespace jouseki::rate
