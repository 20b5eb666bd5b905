#include "scores/score.h"

#include <array>

#include "base/units.h"

namespace jouseki::scores {

std::string to_string(Effort effort) {
  const std::string nodes = effort.nodes > 0 ? with_commas(effort.nodes) + " nodes" : "";
  if (effort.milliseconds == 0) return nodes.empty() ? "an unknown effort" : nodes;
  return nodes + (nodes.empty() ? "" : " or ") + with_commas(effort.milliseconds) + " ms";
}

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 3> kWords = {"white", "even", "black"};
  return kWords[static_cast<int>(verdict) + 1];
}

std::string_view in_words(Verdict verdict) {
  if (verdict == Verdict::even) return "even";
  return verdict == Verdict::black_wins ? "a win for Black" : "a win for White";
}

std::optional<std::int32_t> whole_score(std::string_view text) {
  const int sign = text.starts_with('-') ? -1 : 1;
  const bool has_sign = text.starts_with('-') || text.starts_with('+');
  if (has_sign) text.remove_prefix(1);
  const bool mate = text.starts_with('m') || (has_sign && text.starts_with('v'));
  const auto size =
      text == "m*" ? kLongestMate : parse_number<std::int32_t>(text.substr(mate ? 1 : 0));
  if (!size || text.find('-') != text.npos || (mate && *size > kLongestMate)) return {};
  return sign * (mate ? kForcedWin - *size : *size);
}

}  // namespace jouseki::scores
