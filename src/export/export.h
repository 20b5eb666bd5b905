// The export: a selection, written to an output.
#pragma once

#include "export/filter.h"
#include "export/output.h"

namespace jouseki::exporting {

// A larger export is taken for a slip, unless it is forced.
inline constexpr double kMaxExportBytes = 4e9;

// Returns how many variants it gave to the output. Throws InputError, before it writes anything,
// if that would be too large.
std::uint64_t export_variants(const RuleOrFile& source, const FilterOptions& options,
                              const Output& output, bool force = false);

}  // namespace jouseki::exporting
