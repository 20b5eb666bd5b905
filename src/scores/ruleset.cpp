#include "scores/ruleset.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "jouseki/error.h"

namespace jouseki::scores {
namespace {

constexpr std::array<std::string_view, 3> kNames = {"renju", "standard", "freestyle"};

}  // namespace

std::string_view name_of(Ruleset ruleset) { return kNames[static_cast<int>(ruleset)]; }

std::optional<Ruleset> find_ruleset(std::string_view name) {
  const auto* found = std::ranges::find(kNames, fold(name));
  if (found == kNames.end()) return {};
  return static_cast<Ruleset>(found - kNames.begin());
}

Ruleset ruleset_named(std::string_view name) {
  if (const auto ruleset = find_ruleset(name)) return *ruleset;
  throw InputError(quote(name) + " is not renju, standard or freestyle");
}

Ruleset ruleset_of(const Rule& rule) {
  return rule.protocol() == Protocol::swap2 ? Ruleset::standard : Ruleset::renju;
}

}  // namespace jouseki::scores
