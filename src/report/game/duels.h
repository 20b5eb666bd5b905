// How often a beginner loses the opening to an expert, under each of some rules.
#pragma once

#include <string>
#include <vector>

#include "game/duel.h"
#include "report/game/terms.h"

namespace jouseki::report {

struct DuelTable {
  struct Row {
    std::string name;  // for people
    Rule rule;
    game::DuelResult result;
  };

  Json to_json() const;
  std::string to_text() const;

  Terms terms;
  game::DuelOptions options;
  std::vector<Row> rows{};
};

}  // namespace jouseki::report
