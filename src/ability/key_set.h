// A set of keys in one array, at 11 to 21 bytes a key.
#pragma once

#include <span>
#include <variant>

#include "board/key_map.h"

namespace jouseki::ability {

class KeySet {
 public:
  std::size_t size() const { return keys_.size(); }
  bool contains(Key key) const { return keys_.find(key) != nullptr; }

  // Returns whether the key is new.
  bool insert(Key key) { return keys_.insert(key).second; }

  // This is faster for many keys, as their slots come from memory side by side.
  void insert(std::span<const Key> keys) {
    for (const Key key : keys) keys_.prefetch(key);
    for (const Key key : keys) keys_.insert(key);
  }

  // In no particular order.
  template <class Visit>
  void for_each(Visit&& visit) const {
    keys_.for_each([&](Key key, std::monostate) { visit(key); });
  }

 private:
  KeyMap<std::monostate> keys_;
};

}  // namespace jouseki::ability
