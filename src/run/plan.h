// A plan says what a run computes, and in which tasks.
//
// A plan depends on the rule and the options, and its number of tasks also on the size of the run's
// first job. It is written down in full when the run begins, so a later job of another size, or a
// later version with other defaults, goes on with the same tasks.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "board/properties.h"
#include "jouseki/rule.h"
#include "run/checkpoint/fields.h"

namespace jouseki::run {

// The names of the products that need only the walk. A later layer may add others.
inline constexpr const char* kCounts = "counts";
inline constexpr const char* kPositions = "positions";

class Plan {
 public:
  // The number in the field "format" of a new plan.
  static constexpr std::uint64_t kFormat = 3;

  // The depths of an ending's prefixes.
  struct Depths {
    int stored;  // in the result
    int walked;  // by tasks that count; it is no less than the other
  };

  // Reads the fields of a plan of any release. Throws InputError if a later version made it.
  explicit Plan(Fields saved);

  const Fields& saved() const { return saved_; }
  // The checksum of the fields as they were saved. The file of every task bears it.
  std::uint64_t fingerprint() const { return fingerprint_; }

  std::uint64_t variants() const;
  bool needs_only_the_walk() const { return product == kCounts || product == kPositions; }

  Rule rule;
  std::string product;  // what the tasks make; their files have this name too
  Properties by;        // that a run of counts tallies, if any
  std::uint64_t tasks = 0;
  std::uint64_t chunk_rows = 0;
  bool split = false;                    // whether the positions stay in segments
  std::vector<Depths> depths;            // for each ending
  std::vector<std::uint64_t> counts;     // for each ending, the variants that the run is for
  std::optional<std::string> selection;  // how those were chosen, unless they are all of the rule's
  Fields settings;                       // all the other fields, which only the product understands

 private:
  Fields saved_;
  std::uint64_t fingerprint_;
};

// Throws InputError, for a plan with a product or a field that this version does not know.
[[noreturn]] void refuse_later_plan();

}  // namespace jouseki::run
