// What only the results of earlier releases need. run/old_formats.h has the same for checkpoints.
//
// Format 1 is one file, and is still written. Older files of it have fewer attributes, so a reader
// takes has_positions, description and _FillValue as optional. Without has_positions, only the plan
// beside a file can show that its positions are gone.
//
// Format 2 is a split result. It differs from format 3 in two ways:
//   - A segment's name has no fingerprint, as in segments/positions-000012.h5. A reader takes the
//     names from /segments, and so reads both kinds alike.
//   - With up to 512 segments, each /positions/<k> is a virtual dataset over them, and the
//     attribute sources_checksum covers their lists of sources. jouseki never reads through one, as
//     HDF5 gives fill values for a source that it cannot open, and says nothing.
#pragma once

#include <string_view>

namespace jouseki::result {

class Reader;

inline constexpr int kOldSplitFormat = 2;

// An old run recorded only its latest job, in a file of this name.
inline constexpr std::string_view kOldJobName = "jouseki-job.txt";

// Throws Error if the result was written with virtual datasets, and they are no longer the same.
void check_virtual_datasets(const Reader& result);

}  // namespace jouseki::result
