// Writes a zlib stream (RFC 1950 and 1951) from literals and matches that the caller already knows.
//
// A compressor spends its time searching for repeats. The walk knows where they are, so all that
// is left is to spell them out, in one block with a Huffman code that is chosen beforehand.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <vector>

namespace jouseki::result::deflate {

inline constexpr int kLiterals = 225;  // The only bytes that we write are points.
inline constexpr int kShortestMatch = 3;
inline constexpr int kLongestMatch = 258;
inline constexpr int kFarthestMatch = 256;

// The lowest goes first.
struct Bits {
  static constexpr int kMax = 56;

  std::uint64_t value = 0;
  int count = 0;

  friend constexpr Bits operator+(Bits first, Bits second) {
    return {first.value | second.value << first.count, first.count + second.count};
  }
};

// The bits for each thing that a stream can say, extra bits included.
struct Code {
  std::vector<Bits> header;
  std::array<Bits, kLiterals> literal;
  std::array<Bits, kLongestMatch + 1> length;
  std::array<Bits, kFarthestMatch + 1> distance;
  Bits end;
};

// For runs of thousands of one byte, for runs of tens, and for lists that resemble the one before.
// The first two know only the distance 1.
const Code& long_runs_code();
const Code& short_runs_code();
const Code& lists_code();

// It is a small value, so that a hot loop can work on a copy in registers.
class Stream {
 public:
  // The room that a stream of so many bytes can need.
  static constexpr std::size_t room_for(std::size_t bytes) { return 2 * bytes + 256; }

  Stream(const Code& code, std::uint8_t* out) : code_(&code), out_(out) {
    for (const Bits bits : code.header) put(bits);
  }

  Bits spell_literal(std::uint8_t byte) const { return code_->literal[byte]; }
  Bits spell_match(std::uint64_t length, int distance) const {
    assert(length >= kShortestMatch && length <= kLongestMatch && distance <= kFarthestMatch);
    return code_->length[length] + code_->distance[distance];
  }

  // Stores a whole word and steps over its complete bytes, which takes no branch.
  void put(Bits bits) {
    static_assert(std::endian::native == std::endian::little);
    held_ = held_ + bits;
    std::memcpy(out_, &held_.value, sizeof held_.value);
    out_ += held_.count >> 3;
    held_.value >>= held_.count & ~7;
    held_.count &= 7;
  }

  void literal(std::uint8_t byte) { put(spell_literal(byte)); }

  // Repeats the bytes that are `distance` back. Requires length >= kShortestMatch.
  void match(std::uint64_t length, int distance) {
    if (length > kLongestMatch) [[unlikely]] {
      const Bits longest = spell_match(kLongestMatch, distance);
      if (constexpr int kAtOnce = 16; longest.count * kAtOnce <= Bits::kMax) {
        Bits many;
        for (int i = 0; i < kAtOnce; ++i) many = many + longest;
        for (; length > (kAtOnce + 1) * kLongestMatch; length -= kAtOnce * kLongestMatch) put(many);
      }
      for (; length >= kLongestMatch + kShortestMatch; length -= kLongestMatch) put(longest);
      if (length > kLongestMatch) {
        put(spell_match(kShortestMatch, distance));
        length -= kShortestMatch;
      }
    }
    put(spell_match(length, distance));
  }

  void run(std::uint8_t byte, std::uint64_t count) {
    if (count > kShortestMatch) {
      literal(byte);
      match(count - 1, 1);
    } else {
      for (; count > 0; --count) literal(byte);
    }
  }

  // Takes the Adler-32 checksum of the bytes. Returns the end of the stream.
  std::uint8_t* finish(std::uint32_t checksum) {
    put(code_->end);
    put({0, -held_.count & 7});
    put({__builtin_bswap32(checksum), 32});
    return out_;
  }

 private:
  const Code* code_;
  std::uint8_t* out_;
  Bits held_;
};

}  // namespace jouseki::result::deflate
