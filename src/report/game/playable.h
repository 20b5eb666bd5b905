// The playable variants of each of some rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/game/comparison.h"
#include "report/game/terms.h"

namespace jouseki::report {

struct PlayableTable {
  // The text advises `how_to_bound` as the way to see how far the answer can be trusted.
  std::string to_text(std::string_view how_to_bound) const;
  Json to_json() const;

  Terms terms;
  std::optional<int> error{};
  std::optional<scores::Effort>
      enough{};               // Scores from less effort were searched again if in doubt.
  bool shows_depths = false;  // in the text; the JSON always has them
  std::vector<ComparedRule> rows{};
};

}  // namespace jouseki::report
