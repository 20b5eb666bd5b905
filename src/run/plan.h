// What a run computes, and in which tasks.
//
// A plan depends on the rule and the options, never on ranks or threads. It is written down in
// full when a run begins, so a later version with other defaults goes on with the same tasks.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/settings.h"
#include "jouseki/rule.h"
#include "rate/selection.h"
#include "run/checkpoint/fields.h"

namespace jouseki::run {

// What a run's tasks make: the counts of prefixes alone, or something for each row too.
enum class Product { counts, positions, scores };

// Such as "counts". It is also the name of the stage that makes the product, and of its shards.
std::string name_of(Product product);

struct Plan {
  // Of an ending's prefixes: in the result, and in counting tasks, where it is no less.
  struct Depths {
    int stored;
    int walked;
  };

  Rule rule;
  Product product;
  std::vector<Depths> depths{};   // for each ending
  std::uint64_t count_tasks = 0;  // Every plan has them; see run/old_formats.h.
  std::uint64_t tasks = 0;
  std::uint64_t chunk_rows = 0;
  std::optional<engine::Settings> engine{};  // for scores
  bool split = false;                        // for positions: they stay in segments
  std::optional<Selection> selection{};      // for scores, unless they are of the whole rule
  bool old_segment_names = false;            // see run/old_formats.h

  // That the run is for: of each ending, and in all.
  std::vector<std::uint64_t> counts() const;
  std::uint64_t variants() const;

  // Throws InputError for a plan that a later version made.
  static Plan load(const Fields& fields);
  // Shards bear the checksum of these fields, so a released plan must always give the same bytes.
  Fields save() const;
  std::uint64_t fingerprint() const { return save().checksum(); }
};

}  // namespace jouseki::run
