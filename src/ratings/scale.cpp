#include "ratings/scale.h"

#include <algorithm>
#include <cstdlib>

namespace jouseki::ratings {

void Scale::add(std::string_view text, Score score) {
  if (score.is_verdict || std::abs(score.value) >= kForcedWin - kLongestMate) return;
  if (numbers_++ == 0) least_ = most_ = score.value;
  least_ = std::min(least_, score.value);
  most_ = std::max(most_, score.value);
  const auto point = text.find_first_of(".,");
  has_fraction_ |= point != text.npos && text.find_first_not_of('0', point + 1) != text.npos;
}

// Engines give whole numbers, so fractions in a narrow range are telling. Whole numbers from 0 to
// 100 are ordinary scores.
std::optional<std::string_view> Scale::other() const {
  constexpr std::uint64_t kTooManyForChance = 5;
  const bool many = numbers_ >= kTooManyForChance;
  if (least_ >= -1 && most_ <= 1 && (has_fraction_ || (many && least_ < most_))) {
    return least_ < 0 ? "from -1 to 1" : "from 0 to 1";
  }
  if (least_ >= 0 && most_ <= 100 && has_fraction_ && many) return "from 0 to 100";
  return {};
}

}  // namespace jouseki::ratings
