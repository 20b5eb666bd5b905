// The plain version of each kernel. Tests check the kernels against these, and benchmarks time
// them side by side.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/bytes.h"
#include "board/properties.h"
#include "rows/row_index.h"
#include "verify/row_check.h"

namespace jouseki::testing {

// With no bitboard and no bulk step: it compares one position at a time with its seven images.
std::vector<std::uint64_t> count_under_plainly(const Ending& ending, std::span<const Key> prefixes);

// Writes each row out, and gives the columns to a general compressor. Its chunks unpack to the
// same bytes as those of encode_bands().
std::vector<Bytes> encode_bands_plainly(const rows::RowIndex& index, std::uint64_t first,
                                        std::uint64_t last, std::uint64_t chunk_rows);

// From the definition, on columns and rows.
int value_plainly(Property property, const Position& position);

// One row at a time.
std::optional<verify::RowFault> first_fault_plainly(const verify::RowCheck& check,
                                                    const verify::Columns& columns,
                                                    std::size_t rows);

}  // namespace jouseki::testing
