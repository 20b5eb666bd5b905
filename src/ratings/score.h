// Scores as engines and spreadsheets write them: 52, -3.5, "1,204", 1.2E+04, +M7.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "ratings/ratings.h"

namespace jouseki::ratings {

// The score of a forced win in m moves is this less m.
inline constexpr int kForcedWin = 30'000;
// Rapfi prints M* for a win from its database, and itself counts it as one in so many moves.
inline constexpr int kLongestMate = 500;

// Reads folded text such as "-35", or "+m7" or "+v7" for a forced win, as engines print it.
std::optional<std::int32_t> whole_score(std::string_view text);

// Whether 1,234 is known to be a whole number, and 1.234 a fraction.
enum class Numerals { english, unknown };

// Throws InputError if the text is no score, or if it has two readings with different outcomes.
Outcome outcome_of_score(std::string_view text, int margin, Numerals numerals);

}  // namespace jouseki::ratings
