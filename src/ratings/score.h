// Scores as engines and spreadsheets write them: 52, -3.5, "1,204", 1.2E+04, +M7.
#pragma once

#include <string_view>

#include "ratings/ratings.h"

namespace jouseki::ratings {

// The score of a forced win in m moves is this less m.
inline constexpr int kForcedWin = 30'000;

// Whether 1,234 is known to be a whole number, and 1.234 a fraction.
enum class Numerals { english, unknown };

// Throws InputError if the text is no score, or if it has two readings with different outcomes.
Outcome outcome_of_score(std::string_view text, int margin, Numerals numerals);

}  // namespace jouseki::ratings
