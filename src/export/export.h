// The export: a selection, written to an output.
#pragma once

#include "records/output.h"
#include "records/selection.h"

namespace jouseki {

// A larger export is taken for a slip, unless it is forced.
inline constexpr double kMostExportBytes = 4e9;

// Returns how many variants it gave to the output. Throws InputError, before it writes anything,
// if that would be too large.
std::uint64_t export_variants(const Catalogue& catalogue, const Request& request,
                              const Output& output, bool force = false);

}  // namespace jouseki
