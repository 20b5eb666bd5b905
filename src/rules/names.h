// The rules and the protocols that have names.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jouseki/rule.h"

namespace jouseki::rules {

// The cause of an error: no rule has the name.
struct UnknownName {};

struct NamedRule {
  std::string name;
  std::string notation;
};

// Every name, with the members of soosyrv-N and taraguchi-N that tournaments play.
const std::vector<NamedRule>& named_rules();

// The notation for a name in any case and spacing, such as "Rule 4" or "Soosõrv-8".
std::optional<std::string> notation_for(std::string_view name);

// The name that an unknown one is likely a slip for.
std::optional<std::string> nearest_rule_name(std::string_view name);

// Such as "5-swap".
std::string_view name_of(Protocol protocol);

// The folded text without spaces, dashes, underscores and accents. Names compare by it.
std::string squeeze(std::string_view text);

}  // namespace jouseki::rules
