// A set of keys in one array, at 11 to 21 bytes a key.
#pragma once

#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "jouseki/position.h"

namespace jouseki::ability {

class KeySet {
 public:
  std::size_t size() const { return size_; }
  bool contains(Key key) const { return slots_[slot_of(key)] == key; }

  // Returns whether the key is new.
  bool insert(Key key) {
    Key& slot = slots_[slot_of(key)];
    if (slot == key) return false;
    slot = key;
    if (4 * ++size_ > 3 * slots_.size()) grow();
    return true;
  }

  // Faster for many keys, as their slots come from memory side by side.
  void insert(std::span<const Key> keys) {
    for (const Key key : keys) __builtin_prefetch(&slots_[home_of(key)]);
    for (const Key key : keys) insert(key);
  }

  // In no particular order.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const Key key : slots_) {
      if (key != kFree) visit(key);
    }
  }

 private:
  // It would be eight stones on the centre.
  static constexpr Key kFree = 0;

  std::size_t home_of(Key key) const {
    constexpr Key kGoldenRatio = 0x9E3779B97F4A7C15;
    // A key's low bytes are padding, so its high ones are brought down before they are spread.
    const Key mixed = (key ^ key >> 32) * kGoldenRatio;
    return (mixed ^ mixed >> 32) * kGoldenRatio >> std::countl_zero(slots_.size() - 1);
  }

  // The key's slot, or the free one where it belongs.
  std::size_t slot_of(Key key) const {
    std::size_t slot = home_of(key);
    while (slots_[slot] != kFree && slots_[slot] != key) slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  void grow() {
    for (const Key key : std::exchange(slots_, std::vector<Key>(2 * slots_.size(), kFree))) {
      if (key != kFree) slots_[slot_of(key)] = key;
    }
  }

  std::vector<Key> slots_ = std::vector<Key>(16, kFree);
  std::size_t size_ = 0;
};

}  // namespace jouseki::ability
