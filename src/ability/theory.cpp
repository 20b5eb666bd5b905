#include "ability/theory.h"

#include <algorithm>
#include <utility>

namespace jouseki::ability {

Ending start_of(const Ending& ending, int moves) {
  return Ending({ending.squares().begin(), ending.squares().begin() + moves}, ending.board());
}

Theory::Theory(Rule rule, std::optional<std::vector<Key>> list)
    : rule_(std::move(rule)),
      endings_(rule_.endings().begin(), rule_.endings().end()),
      list_(std::move(list)) {}

bool Theory::contains(Key key) const {
  if (list_) return std::ranges::binary_search(*list_, key);
  return std::ranges::any_of(endings_,
                             [&](const rules::Limits& ending) { return ending.admit(key); });
}

}  // namespace jouseki::ability
