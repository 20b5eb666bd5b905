// How much of a file to check.
#pragma once

#include <cstdint>

namespace jouseki::run {

enum class CheckLevel : std::uint8_t {
  none,     // The file is taken to be sound.
  headers,  // Its size and its headers must be right.
  data,     // All of its checksums must hold too.
};

// So many bytes can be read for their checksums in about a second. Only `verify` reads all of a
// larger result.
inline constexpr std::uint64_t kMaxBytesChecked = 500'000'000;

}  // namespace jouseki::run
