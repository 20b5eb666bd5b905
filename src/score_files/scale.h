// Tells a column of scores from one of chances or results, which would all be read as even.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "scores/score.h"

namespace jouseki::score_files {

using scores::Score;

class Scale {
 public:
  // The score is what the text was read as.
  void add(std::string_view text, Score score);
  // Such as "every score is from 0 to 1", if the numbers so far seem not to be an engine's.
  std::optional<std::string_view> other() const;

 private:
  std::uint64_t numbers_ = 0;
  std::uint64_t small_fractions_ = 0;
  std::int32_t least_ = 0;
  std::int32_t most_ = 0;
  bool has_fraction_ = false;
  bool has_plus_ = false;
};

}  // namespace jouseki::score_files
