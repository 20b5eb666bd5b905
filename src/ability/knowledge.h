// What one person knows or can derive, as far as it matters to one rule.
//
// It keeps the keys of the positions from their files that a line of the rule can pass through. A
// rule that they are an expert of stays a rule, so memory never grows with its size.
#pragma once

#include <optional>
#include <vector>

#include "ability/key_set.h"
#include "ability/theory.h"

namespace jouseki::ability {

class Knowledge {
 public:
  // Each position also gives those up to `shift` points across and up or down from it.
  explicit Knowledge(const Rule& rule, int shift = 0, std::optional<Theory> expert = {});

  // The most stones that are worth adding.
  int max_stones() const { return max_stones_; }
  // A position from their files.
  void add(const Stones& stones, int size);

  // After this, and until the next add(), several threads may look at once.
  void settle() const;
  const KeySet& positions() const {
    if (!arriving_.empty()) settle();
    return positions_;
  }
  // Null unless they are an expert.
  const Theory* expert() const { return expert_ ? &*expert_ : nullptr; }
  // Requires the key of one of the rule's variants.
  bool knows(Key key) const {
    return (expert_ && expert_->contains(key)) || positions().contains(key);
  }

 private:
  void add_shifts(const Stones& stones, int size);
  void keep_if_on_the_way(const Stones& stones, int size);

  Board board_;
  int max_stones_;
  int shift_;
  std::optional<Theory> expert_;
  std::array<std::vector<rules::Limits>, kMaxMoves + 1> on_the_way_;  // by the number of stones
  // Keys go into the set in batches, and at the latest when it is looked at.
  mutable std::vector<Key> arriving_;
  mutable KeySet positions_;
  KeySet shifted_;  // the positions whose shifts are in
  // Neighbouring lines of a list mostly start alike.
  std::array<std::optional<Stones>, kMaxMoves + 1> last_added_;
};

}  // namespace jouseki::ability
