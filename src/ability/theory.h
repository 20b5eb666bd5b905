// What there is to know about a rule: all its variants, or only those on a list.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "rules/squares.h"

namespace jouseki::ability {

class Theory {
 public:
  // `list` holds keys of the rule's variants in ascending order, such as the playable ones.
  explicit Theory(Rule rule, std::optional<std::vector<Key>> list = {})
      : rule_(std::move(rule)),
        endings_(rule_.endings().begin(), rule_.endings().end()),
        list_(std::move(list)) {}

  const Rule& rule() const { return rule_; }
  // Null if all the rule's variants count.
  const std::vector<Key>* list() const { return list_ ? &*list_ : nullptr; }
  bool contains(Key key) const {
    if (list_) return std::ranges::binary_search(*list_, key);
    return std::ranges::any_of(endings_, [&](const auto& ending) { return ending.admit(key); });
  }

 private:
  Rule rule_;
  std::vector<rules::Limits> endings_;
  std::optional<std::vector<Key>> list_;
};

}  // namespace jouseki::ability
