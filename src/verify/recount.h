// Gaps and threats have no closed form, so a tally of them is checked by walking its rule again.
//
// A task reports only a *digest* of its tally: the sum of the rows' variants, each times a random
// number that belongs to the row. Digests add up as tallies do, so the tasks' sum must be the
// digest of the stored tally.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/stop.h"
#include "result/reader.h"
#include "run/products/division.h"

namespace jouseki::verify {

class Recount {
 public:
  // Whether the result has such a tally.
  static bool is_needed(const result::Reader& result);
  explicit Recount(const result::Reader& result);

  std::uint64_t tasks() const { return plan_.tasks; }
  // On all threads.
  std::uint64_t digest_of(std::uint64_t task, const StopFlag& stop) const;
  // Takes the sum of all the tasks' digests.
  std::optional<std::string> problem(std::uint64_t found) const;

 private:
  tally::Tally stored_;
  run::Plan plan_;
  run::Division division_;
};

}  // namespace jouseki::verify
