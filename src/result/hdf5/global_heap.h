// Reads HDF5's global heap, which holds strings of variable length.
//
// The heap has no checksum, and the library trusts the sizes in it: one flipped bit makes it crash
// or loop for ever. So we read the heap ourselves, and check every size.
//
//   collection  "GCOL", version 1, 3 spare bytes, its size in 8 bytes, and then objects
//   object      index (2), references (2), spare (4), size (8), and the data padded to 8 bytes
//
// Object 0 is the free space at the end, and its size includes its header.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/file.h"

namespace jouseki::result::hdf5 {

// A string as its attribute stores it: its length (4 bytes), the address of its collection (8), and
// its index there (4).
using HeapReference = std::array<std::uint8_t, 16>;

// Both throw Error if a collection is damaged. Addresses count from `origin`.
std::string heap_text(const base::File& file, std::uint64_t origin, const HeapReference& reference);
// Those of all collections. It reads the whole file, which must be small.
std::vector<std::string> heap_objects(const base::File& file);

}  // namespace jouseki::result::hdf5
