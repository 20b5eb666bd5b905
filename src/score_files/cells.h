// The cells of a table of scores, as engines, spreadsheets and publishers write them: 52, -3.5,
// "1,204", 1.2E+04, +M7, black.
#pragma once

#include <cstdint>
#include <string_view>

#include "scores/score.h"

namespace jouseki::score_files {

using scores::Score, scores::Verdict;

// In English numerals, 1,234 is a whole number and 1.234 is a fraction. Elsewhere they may be the
// other way round.
enum class Numerals { english, unknown };

// A fraction is rounded away from zero, which keeps its verdict under any margin. Throws InputError
// if the text is no score, or if it has two readings with different verdicts.
Score read_score(std::string_view text, int margin, Numerals numerals);

// Reads Black's chance, such as 0.66 or 66%, or a verdict. Throws InputError for any other text.
Score read_win_rate(std::string_view text);

// Reads one limit of an effort. An empty cell gives 0, and so does R's NA. Throws InputError unless
// the text is one whole number up to `most`.
std::uint64_t read_limit(std::string_view text, std::uint64_t most, Numerals numerals);

}  // namespace jouseki::score_files
