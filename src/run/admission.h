// The checks that come before any expensive work. A refusal is an InputError and changes nothing.
#pragma once

#include <optional>

#include "run/checkpoint/folder.h"
#include "run/planner.h"

namespace jouseki::run {

// The causes of refusals. The last three are of a folder that holds another run than was asked for.
struct NoSpace {
  bool stores_positions;
  bool could_be_split;
};
struct TooManyChunks {
  bool split;
};
struct TooLong {
  bool limits_matter;  // Lower limits for the engine would make it short enough.
};
struct OtherProduct {
  Product has;
  Product wanted;
};
struct NotSplit {};
struct OtherSetting {
  std::string name;  // such as "turn-ms"
  std::optional<std::string> has;
  std::string wanted;
};

// More scores than these are TooLong, however quick the engine.
inline constexpr std::uint64_t kMaxScores = 100'000'000;

// Requires a rule.
Plan new_plan(const RunOptions& options);
// The plan that a job would follow: that of the folder's run, or else a new one. It writes nothing.
Plan plan_for(const RunFolder& folder, const RunOptions& options);

// The same, but the run is begun if there is none. Nothing if the folder already has the whole
// result that the options describe. Throws Error if it has a result that is damaged.
std::optional<Plan> admit(const RunFolder& folder, const RunOptions& options, bool force);

// Checks that there is room for the files of the tasks that are still to come, and for the result.
void check_room(const RunFolder& folder, const Plan& plan);

}  // namespace jouseki::run
