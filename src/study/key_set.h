// A set of keys in one array, at 11 to 21 bytes a key.
#pragma once

#include <bit>
#include <utility>
#include <vector>

#include "jouseki/position.h"

namespace jouseki {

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

  // The key's slot, or the free one where it belongs.
  std::size_t slot_of(Key key) const {
    constexpr Key kGoldenRatio = 0x9E3779B97F4A7C15;
    const std::size_t mask = slots_.size() - 1;
    // A key's low bytes are padding, so its high ones are brought down before they are spread.
    const Key mixed = (key ^ key >> 32) * kGoldenRatio;
    std::size_t slot = (mixed ^ mixed >> 32) * kGoldenRatio >> std::countl_zero(mask);
    while (slots_[slot] != kFree && slots_[slot] != key) slot = (slot + 1) & mask;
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

}  // namespace jouseki
