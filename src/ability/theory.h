// What there is to know about a rule: all its variants, or only those on a list.
#pragma once

#include <optional>
#include <vector>

#include "rules/squares.h"

namespace jouseki::ability {

// The ending that stops after an ending's first moves. Requires 1 <= moves <= ending.moves().
Ending start_of(const Ending& ending, int moves);

class Theory {
 public:
  // `list` holds keys of the rule's variants in ascending order, such as the playable ones.
  explicit Theory(Rule rule, std::optional<std::vector<Key>> list = {});

  const Rule& rule() const { return rule_; }
  // Null if all the rule's variants count.
  const std::vector<Key>* list() const { return list_ ? &*list_ : nullptr; }
  bool contains(Key key) const;

 private:
  Rule rule_;
  std::vector<rules::Limits> endings_;
  std::optional<std::vector<Key>> list_;
};

}  // namespace jouseki::ability
