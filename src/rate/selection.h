// The variants that a run scores, when they are not all of its rule's.
//
// Their rows are found once, before the run begins, and kept in its folder. So a resumed run needs
// neither the options that chose them nor the files that those read. The plan holds their number
// and their checksum, which makes them part of its fingerprint.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "run/checkpoint/shard.h"

namespace jouseki::run {

// Ascending rows, for each of the rule's endings.
using SelectedRows = std::vector<std::vector<std::uint64_t>>;

struct Selection {
  std::string description;            // how they were chosen, on one line
  std::vector<std::uint64_t> counts;  // for each ending
  std::uint64_t checksum = 0;

  static Selection of(const SelectedRows& rows, std::string description);
  std::uint64_t variants() const;
};

// However they were chosen. No selection stands for the whole rule.
bool are_same_variants(const std::optional<Selection>& a, const std::optional<Selection>& b);

// Throws Error.
void save_rows(const ShardId& file, const SelectedRows& rows);
// Throws Error if the file is missing or damaged.
SelectedRows load_rows(const ShardId& file, const Selection& selection);

}  // namespace jouseki::run
