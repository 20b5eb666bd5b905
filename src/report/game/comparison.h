// Some rules side by side, and what their figures show, in sentences.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/findings.h"
#include "game/survey.h"
#include "scores/effort_tally.h"

namespace jouseki::report {

struct ComparedRule {
  std::string name;  // the user's own, or else as short_name() gives it
  game::Findings found;
  scores::EffortTally efforts{};         // of the scores that its variants have
  std::optional<game::Survey> survey{};  // It needs a score for every variant.
};

// "first", "second" or "none", or nothing if that is not settled.
std::optional<std::string> name_of_winner(const game::Findings& found);
// The number with commas, or "?".
std::string or_unknown(std::optional<std::uint64_t> figure);

// A few sentences that use only the figures which are settled.
std::vector<std::string> what_figures_show(const std::vector<ComparedRule>& rules, int margin);
// A warning, if the rules rest on scores of unlike effort.
std::optional<std::string> unlike_effort(const std::vector<ComparedRule>& rules);

}  // namespace jouseki::report
