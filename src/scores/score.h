// A score says how good a position is for Black. Engines, batches, tables and files all carry it as
// this one record.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace jouseki::scores {

enum class Verdict : std::int8_t { white_wins = -1, even = 0, black_wins = 1 };

// A variant is even when its score is at most this far from zero.
inline constexpr int kDefaultMargin = 100;

// The score of a forced win in m moves is this less m.
inline constexpr int kForcedWin = 30'000;
// Rapfi prints M* for a win from its database, and itself counts it as one in so many moves.
inline constexpr int kLongestMate = 500;

// The limits of an engine's search, which ends at whichever comes first. A limit of 0 was not set,
// so an effort with neither is unknown.
struct Effort {
  static constexpr std::uint64_t kMaxNodes = 1'000'000'000'000;
  static constexpr std::uint64_t kMaxMilliseconds = 86'400'000;
  static constexpr std::uint64_t kUsualNodesPerMillisecond = 500;

  std::uint64_t nodes = 0;
  std::uint64_t milliseconds = 0;

  // About how many nodes such a search visits, or 0 if the effort is unknown. It puts limits of
  // nodes and of time on one scale, so that any two efforts can be compared.
  constexpr std::uint64_t depth() const {
    const std::uint64_t by_time = milliseconds * kUsualNodesPerMillisecond;
    return nodes == 0 || by_time == 0 ? nodes + by_time : std::min(nodes, by_time);
  }

  friend bool operator==(Effort, Effort) = default;
};

struct Score {
  std::int32_t value = 0;  // for Black
  // Whether the source gave a verdict and no number. Such a score holds whatever the margin and the
  // error. Its value is 0, or that of M*.
  bool is_verdict = false;
  Effort effort{};

  static constexpr Score of(Verdict verdict) {
    return {static_cast<int>(verdict) * (kForcedWin - kLongestMate), true};
  }

  // The verdict that the score gives if it is off by `shift`.
  constexpr Verdict verdict(int margin, std::int64_t shift = 0) const {
    const std::int64_t score = is_verdict ? value : value + shift;
    const std::int64_t limit = is_verdict ? 0 : margin;
    if (score > limit) return Verdict::black_wins;
    return score < -limit ? Verdict::white_wins : Verdict::even;
  }

  friend bool operator==(const Score&, const Score&) = default;
};

// The parts beside the value that any of some scores have. A file has a column only for those.
struct Parts {
  bool verdicts = false;
  bool nodes = false;
  bool milliseconds = false;

  static Parts of(const Score& score) {
    return {score.is_verdict, score.effort.nodes > 0, score.effort.milliseconds > 0};
  }

  Parts& operator|=(Parts more) {
    return *this = {verdicts || more.verdicts, nodes || more.nodes,
                    milliseconds || more.milliseconds};
  }
};

// Such as "10,000 nodes", "10,000 nodes or 50 ms", or "an unknown effort".
std::string to_string(Effort effort);
// The word for a verdict in a table: "black", "white" or "even".
std::string_view name_of(Verdict verdict);
// Such as "a win for Black".
std::string_view in_words(Verdict verdict);

// Reads folded text such as "-35", or "+m7" or "+v7" for a forced win, as engines print it.
std::optional<std::int32_t> whole_score(std::string_view text);

}  // namespace jouseki::scores
