// The three games that engines play, which differ in what wins and what is forbidden.
#pragma once

#include <optional>
#include <string_view>

#include "jouseki/rule.h"

namespace jouseki::scores {

enum class Game { renju, standard, freestyle };

std::string_view name_of(Game game);
std::optional<Game> find_game(std::string_view name);
// Throws InputError, and lists the names.
Game game_named(std::string_view name);

// The game that the rule is played in.
Game game_of(const Rule& rule);

}  // namespace jouseki::scores
