// Turns rows of an ending into the chunks that store them.
#pragma once

#include <cstdint>
#include <vector>

#include "base/isa.h"
#include "result/chunk.h"
#include "rows/row_index.h"

namespace jouseki::result {

// The chunks for rows [first, last): band after band, and in each, column after column. Requires
// `first` to start a band, and `last` to end one or the ending. The last band is padded with 0.
std::vector<Bytes> encode_bands(const rows::RowIndex& index, std::uint64_t first,
                                std::uint64_t last, std::uint64_t chunk_rows, Isa isa = best_isa());

}  // namespace jouseki::result
