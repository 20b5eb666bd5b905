// What `playable` has found, for people and as JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/playable.h"
#include "report/json.h"

namespace jouseki::cli {

struct PlayableTable {
  struct Row {
    std::string name;  // for people
    Rule rule;
    std::uint64_t unscored = 0;
    std::optional<game::SolvedOpening> solved{};  // unless some variants are unscored
    std::optional<game::Bounds> bounds{};         // if there is an error
  };

  std::string to_text() const;
  // The keys for the margin, the symmetry and the scores are those of GameOptions.
  Json to_json() const;

  int margin = scores::kDefaultMargin;
  protocol::OfferSymmetry symmetry = protocol::OfferSymmetry::shape;
  std::optional<int> error;
  scores::Origin scores;
  std::vector<Row> rows;
};

}  // namespace jouseki::cli
