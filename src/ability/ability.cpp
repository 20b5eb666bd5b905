#include "ability/ability.h"

#include "count/overlap.h"

namespace jouseki::ability {
namespace {

rules::OpeningSet openings_of(const Rule& rule, Key key) {
  if (stone_in(key, 0) != 0) return {};  // Black is not on the centre.
  return rules::openings_of(*rule.ending(stones_in(key)), Position::from_key(key, rule.board()));
}

void add(Tally& tally, rules::OpeningSet openings) {
  ++tally.variants;
  tally.by_opening.add(openings);
}

// The variants of `rule` that `other` has too.
Tally shared_by(const Rule& rule, const Rule& other) {
  Tally tally{counting::count_overlap(rule, other), {}};
  for (const Ending& ending : rule.endings()) {
    const Ending* within = other.ending(ending.moves());
    if (within != nullptr) tally.by_opening += counting::count_by_opening(ending, *within);
  }
  return tally;
}

}  // namespace

Ability measure(const Theory& theory, const Knowledge& knowledge) {
  assert(knowledge.max_stones() == theory.rule().moves());
  const Rule& rule = theory.rule();
  Ability ability;
  if (theory.list() != nullptr) {
    for (const Key key : *theory.list()) {
      const rules::OpeningSet openings = openings_of(rule, key);
      add(ability.all, openings);
      if (knowledge.knows(key)) add(ability.known, openings);
    }
    return ability;
  }

  const Theory* expert = knowledge.expert();
  ability.all = shared_by(rule, rule);
  if (expert != nullptr) ability.known = shared_by(rule, expert->rule());
  knowledge.positions().for_each([&](Key key) {
    const bool counted = expert != nullptr && expert->contains(key);
    if (!counted && theory.contains(key)) add(ability.known, openings_of(rule, key));
  });
  return ability;
}

Level judge(const Ability& ability, const Thresholds& thresholds,
            std::optional<std::uint64_t> others) {
  if (ability.share() >= thresholds.expert_at) return Level::expert;
  const auto mine = static_cast<double>(ability.known.variants);
  const auto theirs = static_cast<double>(others.value_or(ability.all.variants));
  // Dividing rounds once, as parsing the ratio did. Multiplying could miss an exact tie.
  const bool far_behind = theirs > 0 && (mine == 0 || theirs / mine >= thresholds.beginner_ratio);
  return far_behind ? Level::beginner : Level::intermediate;
}

std::string_view name_of(Level level) {
  constexpr std::array<std::string_view, 3> kNames = {"beginner", "intermediate", "expert"};
  return kNames[static_cast<int>(level)];
}

}  // namespace jouseki::ability
