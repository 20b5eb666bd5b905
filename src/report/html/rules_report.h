// A comparison of rules as a page, for those who choose between them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/survey.h"

namespace jouseki::report {

struct Comparison {
  struct Entry {
    std::string name;  // as people write it, or else the notation as it was typed
    Rule rule;
    const game::SolvedOpening& solved;
    const game::Bounds* bounds;  // if there is an error
    game::Survey survey;
  };

  game::SurveyOptions options;
  std::optional<int> error;
  scores::Origin scores;
  std::vector<Entry> entries{};
};

std::string html_report(const Comparison& comparison);

}  // namespace jouseki::report
