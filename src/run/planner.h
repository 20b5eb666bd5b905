// From what someone asks for to a plan.
#pragma once

#include "run/plan.h"

namespace jouseki::run {

inline constexpr std::uint64_t kMaxTasks = 1'000'000;

// A new run takes defaults for what is left out, and a resumed one inherits it.
struct RunOptions {
  std::optional<Rule> rule{};
  std::optional<Board> board{};
  std::optional<Product> product{};
  std::optional<int> prefix_depth{};
  std::optional<std::uint64_t> tasks{};
  engine::Settings engine{};  // Its command is empty if it was left out.
  bool split = false;
  // For scores of only some variants. With a rule and no selection, the run must be of all.
  std::optional<Selection> selection{};
  SelectedRows selected{};
};

// The cause of an error.
struct NoEngine {};

// Requires a rule, and tasks from 1 to kMaxTasks.
Plan make_plan(const RunOptions& options);

// The most chunks that one file of the result would have in one dataset.
std::uint64_t chunks_in_a_file(const Plan& plan);
// Whether the result is one file, and so large that its assembly is worth avoiding.
bool gains_from_split(const Plan& plan);

// About the size of the result without its positions.
double estimated_table_bytes(const Plan& plan);
// About the size of the result, and of the shards. It errs on the large side.
double estimated_bytes(const Plan& plan);
// About the time that one engine would take, guessed from its limits alone.
double estimated_engine_seconds(const Plan& plan);

}  // namespace jouseki::run
