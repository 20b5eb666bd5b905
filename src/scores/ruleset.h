// The three games that engines play, which differ in what wins and what is forbidden.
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

// The game that the rule is played in.
Ruleset ruleset_of(const Rule& rule);

}  // namespace jouseki::scores
