// A map from keys to small values, in one array.
//
// A look-up touches one cache line where std::unordered_map touches three, and an entry needs no
// allocation of its own. Entries cannot be removed, and an insertion may move all of them.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "jouseki/position.h"

namespace jouseki::inline board {

template <class Value>
class KeyMap {
 public:
  std::size_t size() const { return size_; }

  // Null if the key is absent.
  const Value* find(Key key) const {
    const Slot& slot = slots_[slot_of(key)];
    return slot.key == key ? &slot.value : nullptr;
  }
  Value* find(Key key) { return const_cast<Value*>(std::as_const(*this).find(key)); }

  // Leaves a key that is there as it is. Returns its value, and whether it is new.
  std::pair<Value&, bool> insert(Key key, const Value& value = {}) {
    if (Slot& slot = slots_[slot_of(key)]; slot.key == key) return {slot.value, false};
    if (4 * ++size_ > 3 * slots_.size()) resize(2 * slots_.size());
    Slot& slot = slots_[slot_of(key)] = {key, value};
    return {slot.value, true};
  }

  // Makes room for so many entries in all.
  void reserve(std::size_t entries) {
    if (4 * entries > 3 * slots_.size()) resize(entries + entries / 2 + 1);
  }

  // Starts to fetch a key's slot from memory. Many fetches can be under way at once.
  void prefetch(Key key) const {
    __builtin_prefetch(&slots_[home_of(key)]);
    // Without this, GCC finds that the function does nothing, and drops its calls.
    asm volatile("");
  }

  // Calls visit(key, value) for each entry, in no particular order.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const Slot& slot : slots_) {
      if (slot.key != kFree) visit(slot.key, slot.value);
    }
  }

 private:
  // No position has this key, which would be eight stones on the centre.
  static constexpr Key kFree = 0;

  struct Slot {
    Key key = kFree;
    [[no_unique_address]] Value value{};
  };

  std::size_t home_of(Key key) const {
    __extension__ using Wide = unsigned __int128;
    constexpr Key kGoldenRatio = 0x9E3779B97F4A7C15;
    // A key's low bytes are padding, so its high ones are brought down before they are spread.
    const Key mixed = (key ^ key >> 32) * kGoldenRatio;
    const Key hash = (mixed ^ mixed >> 32) * kGoldenRatio;
    return static_cast<std::size_t>(Wide{hash} * slots_.size() >> 64);
  }

  // The key's slot, or the free one where it belongs.
  std::size_t slot_of(Key key) const {
    std::size_t slot = home_of(key);
    while (slots_[slot].key != key && slots_[slot].key != kFree) {
      if (++slot == slots_.size()) slot = 0;
    }
    return slot;
  }

  void resize(std::size_t slots) {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots))) {
      if (slot.key != kFree) slots_[slot_of(slot.key)] = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::size_t size_ = 0;
};

}  // namespace jouseki::inline board
