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

#include "run/checkpoint/folder.h"
#include "select/filter.h"

namespace jouseki::rate {

// A run of more scores than these is TooLong, however quick the engine.
inline constexpr std::uint64_t kMaxScores = 100'000'000;

// The cause of a refusal.
struct TooLong {
  bool limits_matter;  // Lower limits for the engine would make the run short enough.
};

// Ascending rows, for each of the rule's endings.
using Rows = std::vector<std::vector<std::uint64_t>>;

struct Selection {
  std::string description;  // how the variants were chosen, on one line
  Rows rows;
  bool samples_matches = false;  // as select::Filter says
  bool unscored = false;         // If so, other scores give the same description other variants.

  std::vector<std::uint64_t> counts() const;
  std::uint64_t variants() const;
  std::uint64_t checksum() const;
};

// Nothing if the source is a whole rule and the options leave all of it. Throws InputError if they
// leave no variant. Unless forced, it throws as soon as it knows that the run would be TooLong.
std::optional<Selection> choose(const select::Source& source, const select::FilterOptions& options,
                                bool force, const select::OnProgress& on_progress);
// Nothing if the result is of a whole rule.
std::optional<Selection> selection_of(const result::Reader& result);

// Both require a plan with a selection, and throw Error.
void save_rows(const run::RunFolder& folder, const run::Plan& plan, const Rows& rows);
Rows load_rows(const run::RunFolder& folder, const run::Plan& plan);

}  // namespace jouseki::rate
