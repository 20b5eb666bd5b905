// The checks that come before any expensive work. A refusal is an InputError and changes nothing.
#pragma once

#include <optional>

#include "run/checkpoint/folder.h"
#include "run/planning.h"

namespace jouseki::run {

// The causes of refusals. The last two are of a folder that holds another run than was asked for.
struct NoSpace {
  Product product;
};
struct TooLong {
  bool limits_matter;  // Lower limits for the engine would make it short enough.
};
struct OtherProduct {
  Product has;
  Product wanted;
};
struct OtherSetting {
  std::string name;  // such as "turn-ms"
  std::optional<std::string> has;
  std::string wanted;
};

// The plan of the folder's run, which is begun if there is none. Nothing if the folder already
// has the result that the options describe.
std::optional<Plan> admit(const RunFolder& folder, const RunOptions& options, bool force);

// Checks that there is room for the shards that are still to come, and for the result beside them.
void check_room(const RunFolder& folder, const Plan& plan);

}  // namespace jouseki::run
