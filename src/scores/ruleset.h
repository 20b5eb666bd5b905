// A ruleset says what wins and what is forbidden. Engines play renju and two kinds of gomoku.
#pragma once

#include <optional>
#include <string_view>

#include "jouseki/rule.h"

namespace jouseki::scores {

enum class Ruleset { renju, standard, freestyle };

std::string_view name_of(Ruleset ruleset);
std::optional<Ruleset> find_ruleset(std::string_view name);
// Throws InputError, and lists the names.
Ruleset ruleset_named(std::string_view name);

// The ruleset that an opening rule belongs to.
Ruleset ruleset_of(const Rule& rule);

}  // namespace jouseki::scores
