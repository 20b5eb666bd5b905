// What there is to know about a rule: all its variants, or only those on a list.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "game/best_play.h"
#include "rules/squares.h"

namespace jouseki::ability {

class Theory {
 public:
  // `list` holds keys of the rule's variants in ascending order, such as the playable ones.
  explicit Theory(Rule rule, std::optional<std::vector<Key>> list = {})
      : rule_(std::move(rule)),
        endings_(rule_.endings().begin(), rule_.endings().end()),
        list_(std::move(list)) {}

  // The variants of that play, by its lines alone. It must outlive the theory.
  Theory(Rule rule, const game::BestPlay& play) : Theory(std::move(rule), play.variants()) {
    play_ = &play;
  }

  // Null if every legal line counts.
  const game::BestPlay* play() const { return play_; }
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
  const game::BestPlay* play_ = nullptr;
};

}  // namespace jouseki::ability
