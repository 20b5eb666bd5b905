#include "result/checksum.h"

#include <isa-l/crc64.h>

#include <algorithm>

#include "base/isa.h"

namespace jouseki::result {

std::uint64_t crc64(std::span<const std::uint8_t> bytes, std::uint64_t before) {
  return crc64_ecma_refl(before, bytes.data(), bytes.size());
}

std::uint64_t crc64(std::string_view text, std::uint64_t before) {
  return crc64({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}, before);
}

std::uint32_t fletcher32(std::span<const std::uint8_t> bytes) {
  // HDF5 sums big-endian words in ones' complement, where only a sum of nothing but zeros is 0.
  const auto reduced = [](std::uint64_t sum) { return sum == 0 ? 0 : (sum - 1) % 0xFFFF + 1; };
  // The second sum weighs each word by how many remain. Over so few words it fits 32 bits.
  constexpr std::size_t kStride = 256;
  std::uint64_t low = 0;
  std::uint64_t high = 0;
  run_on(best_isa(), [&] {
    while (bytes.size() >= 2) {
      const auto words = static_cast<std::uint32_t>(std::min(kStride, bytes.size() / 2));
      std::uint32_t plain = 0;
      std::uint32_t weighted = 0;
      for (std::size_t i = 0; i < words; ++i) {
        const std::uint32_t word = bytes[2 * i] << 8 | bytes[2 * i + 1];
        plain += word;
        weighted += word * (words - static_cast<std::uint32_t>(i));
      }
      high = reduced(high + low * words + weighted);
      low = reduced(low + plain);
      bytes = bytes.subspan(2 * words);
    }
  });
  if (!bytes.empty()) {
    low = reduced(low + (bytes[0] << 8));
    high = reduced(high + low);
  }
  return static_cast<std::uint32_t>(high << 16 | low);
}

}  // namespace jouseki::result
