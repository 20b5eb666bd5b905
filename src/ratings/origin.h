// Where scores come from, so that an export or a report can say so.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "ratings/game.h"
#include "result/reader.h"

namespace jouseki::ratings {

struct Origin {
  // The root attribute in which an export keeps to_string().
  static constexpr const char* kAttribute = "scored_by";

  std::vector<std::string> layers{};  // a phrase for each, from the lowest
  Game game = Game::renju;

  // Requires one game, unless either has no layers.
  void overlay(const Origin& upper);
  std::string to_string() const;
};

// Of a file that says nothing about itself. Folders are left out, as reports are handed round.
Origin origin_of(const std::filesystem::path& file, Game game);
// Of a run or an export that has scores.
Origin origin_of(const result::Reader& result);

}  // namespace jouseki::ratings
