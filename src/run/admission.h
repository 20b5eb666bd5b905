// The checks that come before any expensive work. A refusal is an InputError and changes nothing.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "run/planner.h"

namespace jouseki::run {

// The causes of refusals.
struct NoSpace {
  bool stores_positions;
  bool could_be_split;
};
struct TooManyChunks {
  bool split;
};
// In these three, the folder holds another run than was asked for.
struct OtherProduct {
  std::string has;
  std::string wanted;
};
struct OtherLayout {
  bool is_split;
};
struct OtherSetting {
  std::string name;  // as in the plan, such as "tasks"
  std::optional<std::string> has;
  std::string wanted;
};

// The plan that a job would follow: that of the folder's run, or else a new one. It writes nothing.
// A folder with an empty path holds no run.
Plan plan_for(const RunFolder& folder, const Request& request, const Planner& planner);
// The product of that plan, after beginning the run if the folder holds none. It is null if the
// folder already has the whole result. Throws Error if the folder has a result that is damaged.
std::unique_ptr<Product> admit(const RunFolder& folder, const Request& request,
                               const Planner& planner);

// Throws OtherSetting if a value was asked for, and the folder's run has another or none.
void check_setting(const RunFolder& folder, const std::string& name,
                   const std::optional<std::string>& has, const std::optional<std::string>& asked);
// Checks that there is room for the files of the tasks that are still to come, and for the result.
void check_room(const Product& product);

}  // namespace jouseki::run
