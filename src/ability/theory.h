// What there is to know about a rule: all its variants, or only those on a list.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "board/key.h"
#include "jouseki/rule.h"

namespace jouseki {

// An ending as a test of keys, and of any other sorted and packed stones.
class KeyTest {
 public:
  explicit KeyTest(const Ending& ending);

  bool passes(Key key) const {
    bool fits = stones_in(key) == moves_;
    for (int place = 0; place < moves_; ++place) fits &= stone_in(key, place) < cells_[place];
    return fits;
  }

 private:
  int moves_;
  std::array<int, kMaxMoves> cells_{};
};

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
  std::vector<KeyTest> endings_;
  std::optional<std::vector<Key>> list_;
};

}  // namespace jouseki
