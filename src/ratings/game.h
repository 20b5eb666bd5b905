// The three games that engines play, which differ in what wins and what is forbidden.
#pragma once

#include <string_view>

namespace jouseki::ratings {

enum class Game { renju, standard, freestyle };

std::string_view name_of(Game game);
// Throws InputError, and lists the names.
Game game_named(std::string_view name);

}  // namespace jouseki::ratings
