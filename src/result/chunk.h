// A chunk is some rows of one column of positions, as HDF5 stores it: a zlib stream, and then the
// Fletcher-32 checksum of that stream. The chunks of all columns for the same rows are a band.
#pragma once

#include <cstdint>
#include <span>

#include "base/bytes.h"

namespace jouseki::result {

// The rows in a chunk of a large result. More would slow the reading of a few rows; fewer would
// slow the assembly, which pays by the chunk.
inline constexpr std::uint64_t kChunkRows = 1 << 18;

// Compresses one column of any rows of `width` bytes. If there are too few, it pads with 0.
Bytes pack_column(std::span<const std::uint8_t> rows, int width, int column,
                  std::uint64_t chunk_rows);

// The same for numbers, with their bytes arranged as HDF5's shuffle filter does.
Bytes pack_numbers(std::span<const std::uint64_t> numbers, std::uint64_t chunk_rows);

// Turns a zlib stream into a chunk.
Bytes seal_chunk(std::span<const std::uint8_t> stream);

// Whether the chunk has the right checksum.
bool chunk_is_intact(std::span<const std::uint8_t> chunk);

// Returns false unless the chunk is intact and holds exactly as many bytes as `column`.
[[nodiscard]] bool unpack_chunk(std::span<const std::uint8_t> chunk,
                                std::span<std::uint8_t> column);

}  // namespace jouseki::result
