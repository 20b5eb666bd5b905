// Bytes side by side, one for each of several positions, with arithmetic that wraps around.
//
// Conditions are made from minima and maxima, and constants come from a table. GCC fixes the form
// of a comparison or a broadcast before it knows the instruction set, and does it byte by byte.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

namespace jouseki::inline base::lanes {

// GCC drops the attribute from an alias template, but not from a member.
template <class Lane, int Width>
struct Vector {
  typedef Lane Type __attribute__((vector_size(Width)));
};
template <int Width>
using Of = typename Vector<std::uint8_t, Width>::Type;
// The same bytes, eight to a lane.
template <int Width>
using WordsOf = typename Vector<std::uint64_t, Width>::Type;

alignas(64) inline constexpr auto kRepeatedBytes = [] {
  std::array<std::array<std::uint8_t, 64>, 256> rows{};
  for (int byte = 0; byte < 256; ++byte) rows[byte].fill(byte);
  return rows;
}();

// 256 bytes with all bits set, and then enough with none.
inline constexpr auto kSetThenClear = [] {
  std::array<std::uint8_t, 256 + 256 + 64> bytes{};
  std::fill_n(bytes.begin(), 256, 0xff);
  return bytes;
}();

template <class V>
V load(const std::uint8_t* bytes) {
  V lanes;
  std::memcpy(&lanes, bytes, sizeof lanes);
  return lanes;
}

template <class V>
void store(V lanes, std::uint8_t* bytes) {
  std::memcpy(bytes, &lanes, sizeof lanes);
}

template <class V>
V all(int value) {
  return load<V>(kRepeatedBytes[value].data());
}

// A mask of so many lanes, from -256 to 256.
template <class V>
V first_lanes(int count) {
  return load<V>(&kSetThenClear[256 - count]);
}

// As many of `count` bytes as fit, and then zeros.
template <class V>
V up_to(std::size_t count, const std::uint8_t* bytes) {
  if (count < sizeof(V)) [[unlikely]] {
    V few{};
    std::memcpy(&few, bytes, count);
    return few;
  }
  return load<V>(bytes);
}

template <class V>
V lower(V a, V b) {
  return a < b ? a : b;
}

template <class V>
V higher(V a, V b) {
  return a < b ? b : a;
}

template <class V>
V distance(V a, V b) {
  return higher(a, b) - lower(a, b);
}

// Joins all the lanes into one, with a function of two vectors such as lower().
template <class V, class Join>
int join_all(V lanes, Join join) {
  if constexpr (sizeof(V) == 1) {
    return lanes[0];
  } else {
    const auto halves = [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
      return join(__builtin_shufflevector(lanes, lanes, Lane...),
                  __builtin_shufflevector(lanes, lanes, Lane + sizeof(V) / 2 ...));
    };
    return join_all(halves(std::make_integer_sequence<int, sizeof(V) / 2>()), join);
  }
}

// In any lane.
template <class V>
bool differ(V a, V b) {
  std::array<std::uint64_t, sizeof(V) / 8> words;
  const V difference = a ^ b;
  std::memcpy(words.data(), &difference, sizeof difference);
  std::uint64_t any = 0;
  for (const std::uint64_t word : words) any |= word;
  return any != 0;
}

// Conditions are 1 or 0.
template <class V>
V nonzero(V a) {
  return lower(a, all<V>(1));
}

template <class V>
V less(V a, V b) {
  return nonzero(b - lower(a, b));
}

template <class V>
V when(V condition, V value) {
  return -condition & value;
}

template <class V>
V when(V condition, int value) {
  return when(condition, all<V>(value));
}

}  // namespace jouseki::inline base::lanes
