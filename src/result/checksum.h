// The checksums of shards and of stored chunks.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace jouseki::result {

// CRC-64/XZ of the bytes, carrying on from the CRC of those before them.
std::uint64_t crc64(std::span<const std::uint8_t> bytes, std::uint64_t before = 0);
std::uint64_t crc64(std::string_view text, std::uint64_t before = 0);

// What HDF5's Fletcher-32 filter appends to a chunk.
std::uint32_t fletcher32(std::span<const std::uint8_t> bytes);

}  // namespace jouseki::result
