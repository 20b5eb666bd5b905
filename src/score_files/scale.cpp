#include "score_files/scale.h"

#include <algorithm>
#include <cstdlib>

namespace jouseki::score_files {

void Scale::add(std::string_view text, Score score) {
  if (score.is_verdict || std::abs(score.value) >= scores::kForcedWin - scores::kLongestMate)
    return;
  if (numbers_++ == 0) least_ = most_ = score.value;
  least_ = std::min(least_, score.value);
  most_ = std::max(most_, score.value);
  has_plus_ |= text.starts_with('+');
  const auto point = text.find_first_of(".,");
  if (point == text.npos || text.find_first_not_of('0', point + 1) == text.npos) return;
  has_fraction_ = true;
  if (std::abs(score.value) <= 10) ++small_fractions_;
}

// Engines give whole numbers, so fractions in a narrow range are telling. Whole numbers tell less,
// and so it takes more of them. People mark a missing number with -1 or -999.
std::optional<std::string_view> Scale::other() const {
  const bool several = numbers_ >= 5;
  const bool many = numbers_ >= 20;
  if (least_ >= -1 && most_ <= 1 && (has_fraction_ || most_ - least_ >= (several ? 1 : 2))) {
    return least_ < 0 ? "every score is from -1 to 1" : "every score is from 0 to 1";
  }
  if (several && small_fractions_ > numbers_ * 3 / 4) return "most scores are small fractions";
  if (least_ < -1 || most_ > 100 || has_plus_) return {};
  const bool percentages = has_fraction_ ? several : many && least_ < 50 && most_ > 50;
  return percentages ? std::optional("every score is from 0 to 100") : std::nullopt;
}

}  // namespace jouseki::score_files
