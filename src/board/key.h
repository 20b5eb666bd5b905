// Keys: the stones of a position packed into 64 bits.
//
// Sort each colour's cells and interleave them, b1 w1 b2 w2 ..., with b1 in the highest byte and
// 255 in the bytes left over. The least such number over the eight images is the position's key,
// a symmetry hash with no collisions. The image that has it is the canonical position.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "board/cells.h"

namespace jouseki {

// The cells of up to eight moves. Black's are at the even places.
using Stones = std::array<Cell, kMaxMoves>;

// The first `size` stones, sorted and packed.
constexpr Key pack(Stones stones, int size) {
  for (int i = 2; i < size; ++i) {
    for (int j = i; j >= 2 && stones[j] < stones[j - 2]; j -= 2)
      std::swap(stones[j], stones[j - 2]);
  }
  Key packed = 0;
  for (int i = 0; i < kMaxMoves; ++i) packed = packed << 8 | (i < size ? stones[i] : kNoCell);
  return packed;
}

// The same for all eight images, which are sorted side by side, one in each lane of a vector.
inline std::array<Key, kSymmetries> pack_images(const Stones& stones, int size) {
  using Lanes = Cell __attribute__((vector_size(kSymmetries)));
  std::array<Lanes, kMaxMoves> places{};
  for (int i = 0; i < kMaxMoves; ++i) {
    places[i] = std::bit_cast<Lanes>(images(i < size ? stones[i] : kNoCell));
  }
  const auto order = [&](int i, int j) {
    const Lanes low = places[i] < places[j] ? places[i] : places[j];
    places[j] = places[i] < places[j] ? places[j] : places[i];
    places[i] = low;
  };
  for (int colour = 0; colour < 2; ++colour) {  // a sorting network for four
    order(colour, colour + 2);
    order(colour + 4, colour + 6);
    order(colour, colour + 4);
    order(colour + 2, colour + 6);
    order(colour + 2, colour + 4);
  }
  std::array<Key, kSymmetries> keys{};
  for (const Lanes& place : places) {
    for (Symmetry g = 0; g < kSymmetries; ++g) keys[g] = keys[g] << 8 | place[g];
  }
  return keys;
}

inline Key key_of(const Stones& stones, int size) {
  return std::ranges::min(pack_images(stones, size));
}

// The cell at a place in a key.
constexpr Cell stone_in(Key key, int place) { return static_cast<Cell>(key >> (56 - 8 * place)); }

// The number of stones in a key.
constexpr int stones_in(Key key) { return kMaxMoves - std::countr_one(key) / 8; }

// The cells of the position's moves.
Stones stones_of(const Position& position);

}  // namespace jouseki
