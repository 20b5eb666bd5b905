// Jousekial ability (Tsai, §8 to §10): the share of a rule's variants that a person knows.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "ability/knowledge.h"
#include "count/opening_counts.h"

namespace jouseki::ability {

struct Tally {
  std::uint64_t variants = 0;
  counting::OpeningCounts by_opening;

  std::uint64_t in_no_opening() const { return variants - by_opening.any; }
};

struct Ability {
  Tally known;
  Tally all;

  double share() const {
    assert(all.variants > 0);
    return static_cast<double>(known.variants) / static_cast<double>(all.variants);
  }
};

// Requires knowledge for the theory's rule. An expert's theory is a list if this one is.
Ability measure(const Theory& theory, const Knowledge& knowledge);

enum class Level { beginner, intermediate, expert };

struct Thresholds {
  double expert_at = 0.95;     // §9
  double beginner_ratio = 10;  // §10
};

// `others` is how many variants the other person knows. The default is someone who knows all.
Level judge(const Ability& ability, const Thresholds& thresholds,
            std::optional<std::uint64_t> others = {});

std::string_view name_of(Level level);

}  // namespace jouseki::ability
