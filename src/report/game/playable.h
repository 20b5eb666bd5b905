// The playable variants of each of some rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/playable.h"
#include "report/game/terms.h"

namespace jouseki::report {

struct PlayableTable {
  struct Row {
    std::string name;  // for people
    Rule rule;
    std::uint64_t unscored = 0;
    std::optional<game::SolvedOpening> solved{};  // unless some variants are unscored
    std::optional<game::Bounds> bounds{};         // if there is an error
  };

  // Without an error, the text says that `how_to_bound` gives bounds.
  std::string to_text(std::string_view how_to_bound) const;
  Json to_json() const;

  Terms terms;
  std::optional<int> error;
  std::vector<Row> rows;
};

}  // namespace jouseki::report
