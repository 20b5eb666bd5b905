#include "study/theory.h"

#include <algorithm>
#include <utility>

#include "rules/squares.h"

namespace jouseki {

KeyTest::KeyTest(const Ending& ending) : moves_(ending.moves()) {
  std::ranges::transform(sorted_squares(ending), cells_.begin(),
                         [](int side) { return side * side; });
}

Ending start_of(const Ending& ending, int moves) {
  return Ending({ending.squares().begin(), ending.squares().begin() + moves}, ending.board());
}

Theory::Theory(Rule rule, std::optional<std::vector<Key>> list)
    : rule_(std::move(rule)),
      endings_(rule_.endings().begin(), rule_.endings().end()),
      list_(std::move(list)) {}

bool Theory::contains(Key key) const {
  if (list_) return std::ranges::binary_search(*list_, key);
  return std::ranges::any_of(endings_, [&](const KeyTest& ending) { return ending.passes(key); });
}

}  // namespace jouseki
