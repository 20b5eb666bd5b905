// From what someone asks for to a plan.
//
// The closed form sizes the tasks and checks the outcome; no figure in a result comes from it.
#pragma once

#include "run/plan.h"

namespace jouseki::run {

inline constexpr std::uint64_t kMaxTasks = 1'000'000;
// Counting that prepares for a later stage takes a moment if it has no more tasks than this.
inline constexpr std::uint64_t kQuickPlanning = 8;

// A new run takes defaults for what is left out, and a resumed one inherits it.
struct RunOptions {
  std::optional<Rule> rule{};
  std::optional<Board> board{};
  std::optional<Product> product{};
  std::optional<int> prefix_depth{};
  std::optional<std::uint64_t> tasks{};
  engine::Settings engine{};  // Its command is empty if it was left out.
};

// The causes of make_plan()'s errors.
struct BadPrefixDepth {};
struct NoEngine {};

// Requires a rule, and tasks from 1 to kMaxTasks.
Plan make_plan(const RunOptions& options);

// About the size of the result, and of the shards. It errs on the large side.
double estimated_bytes(const Plan& plan);
// About the time that one engine would take, guessed from its limits alone.
double estimated_engine_seconds(const Plan& plan);

}  // namespace jouseki::run
