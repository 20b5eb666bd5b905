// The checks of everything in a result but its positions.
#pragma once

#include <string>
#include <vector>

#include "base/stop.h"
#include "result/reader.h"

namespace jouseki::verify {

// What is wrong with the point order, the totals, the prefixes, and any tally, row numbers and
// scores. `quick` says that the rows will not be checked. Throws Error for a table that cannot be
// read.
std::vector<std::string> problems_in_tables(const result::Reader& result, bool quick,
                                            const StopFlag& stop);

}  // namespace jouseki::verify
