#include "scores/game.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "jouseki/error.h"

namespace jouseki::scores {
namespace {

constexpr std::array<std::string_view, 3> kNames = {"renju", "standard", "freestyle"};

}  // namespace

std::string_view name_of(Game game) { return kNames[static_cast<int>(game)]; }

std::optional<Game> find_game(std::string_view name) {
  const auto* found = std::ranges::find(kNames, fold(name));
  if (found == kNames.end()) return {};
  return static_cast<Game>(found - kNames.begin());
}

Game game_named(std::string_view name) {
  if (const auto game = find_game(name)) return *game;
  throw InputError(quote(name) + " is not renju, standard or freestyle");
}

Game game_of(const Rule& rule) {
  return rule.protocol() == Protocol::swap2 ? Game::standard : Game::renju;
}

}  // namespace jouseki::scores
