// Scores, and how engines, spreadsheets and published tables write them: 52, -3.5, "1,204",
// 1.2E+04, +M7, black.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace jouseki::scores {

enum class Verdict : std::int8_t { white_wins = -1, even = 0, black_wins = 1 };

// A variant is even when its score is at most this far from zero.
inline constexpr int kDefaultMargin = 100;

// The score of a forced win in m moves is this less m.
inline constexpr int kForcedWin = 30'000;
// Rapfi prints M* for a win from its database, and itself counts it as one in so many moves.
inline constexpr int kLongestMate = 500;

struct Score {
  std::int32_t value = 0;  // for Black
  // A verdict holds whatever the margin and the error. Its value is 0, or that of M*.
  bool is_verdict = false;

  static constexpr Score of(Verdict verdict) {
    return {static_cast<int>(verdict) * (kForcedWin - kLongestMate), true};
  }

  // What it comes to if it is off by `shift`.
  constexpr Verdict verdict(int margin, std::int64_t shift = 0) const {
    const std::int64_t score = is_verdict ? value : value + shift;
    const std::int64_t limit = is_verdict ? 0 : margin;
    if (score > limit) return Verdict::black_wins;
    return score < -limit ? Verdict::white_wins : Verdict::even;
  }

  friend bool operator==(Score, Score) = default;
};

// The word for a verdict in a table: "black", "white" or "even".
std::string_view name_of(Verdict verdict);
// Such as "a win for Black".
std::string_view in_words(Verdict verdict);

// Reads folded text such as "-35", or "+m7" or "+v7" for a forced win, as engines print it.
std::optional<std::int32_t> whole_score(std::string_view text);

// Whether 1,234 is known to be a whole number, and 1.234 a fraction.
enum class Numerals { english, unknown };

// A fraction is rounded away from zero, which keeps its outcome under any margin. Throws InputError
// if the text is no score, or if it has two readings with different outcomes.
Score read_score(std::string_view text, int margin, Numerals numerals);

// Black's chance, such as 0.66 or 66%, or a verdict. Throws InputError for any other text.
Score read_win_rate(std::string_view text);

}  // namespace jouseki::scores
