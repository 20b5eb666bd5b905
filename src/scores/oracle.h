// Where the solver gets the scores that it lacks. In the program that is a cluster of engines, and
// in a test it is a table.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "scores/table.h"

namespace jouseki::scores {

class Oracle {
 public:
  virtual ~Oracle() = default;

  // How many positions it can search at once.
  virtual std::size_t engines() const = 0;
  // How many positions it should hold, so that no engine has to wait for its next. That is at least
  // one for each engine, and many for an engine that is quick.
  virtual std::size_t capacity() const = 0;

  // Returns at once. The scores may come in any order, and each comes once.
  virtual void ask(std::span<const Key> positions) = 0;
  // Waits a moment, and returns the scores that have come since the last call, which may be none.
  virtual std::vector<Entry> collect() = 0;
};

}  // namespace jouseki::scores
