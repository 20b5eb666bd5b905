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

namespace jouseki::inline board {

// The cells of up to eight moves. Black's are at the even places.
using Stones = std::array<Cell, kMaxMoves>;
inline constexpr int kMaxOfAColour = kMaxMoves / 2;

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

// The same for eight positions, which are sorted side by side. cells_at(place) gives the cell of
// each at that place, or kNoCell. A vector holds one round of each position, a black stone and a
// white one, so both colours are sorted at once.
template <class CellsAt>
std::array<Key, kSymmetries> pack_side_by_side(CellsAt cells_at) {
  static_assert(std::endian::native == std::endian::little);
  using Images = Cell __attribute__((vector_size(8)));
  using Cells = Cell __attribute__((vector_size(16)));
  using Rounds = std::uint16_t __attribute__((vector_size(16)));
  using Halves = std::uint32_t __attribute__((vector_size(16)));

  const auto at = [&](int place) { return std::bit_cast<Images>(cells_at(place)); };
  const auto round = [&](int i) -> Cells {
    return __builtin_shufflevector(at(2 * i + 1), at(2 * i),  //
                                   0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15);
  };
  std::array rounds = {round(0), round(1), round(2), round(3)};
  const auto order = [&](int i, int j) {
    const Cells low = rounds[i] < rounds[j] ? rounds[i] : rounds[j];
    rounds[j] = rounds[i] < rounds[j] ? rounds[j] : rounds[i];
    rounds[i] = low;
  };
  order(0, 1);  // a sorting network for four
  order(2, 3);
  order(0, 2);
  order(1, 3);
  order(1, 2);

  // Each position's rounds join into halves of its key, and those into the key.
  const auto join = [](Rounds high, Rounds low) {
    return std::array{Halves(__builtin_shufflevector(low, high, 0, 8, 1, 9, 2, 10, 3, 11)),
                      Halves(__builtin_shufflevector(low, high, 4, 12, 5, 13, 6, 14, 7, 15))};
  };
  const auto high = join(Rounds(rounds[0]), Rounds(rounds[1]));
  const auto low = join(Rounds(rounds[2]), Rounds(rounds[3]));
  return std::bit_cast<std::array<Key, kSymmetries>>(
      std::array{__builtin_shufflevector(low[0], high[0], 0, 4, 1, 5),
                 __builtin_shufflevector(low[0], high[0], 2, 6, 3, 7),
                 __builtin_shufflevector(low[1], high[1], 0, 4, 1, 5),
                 __builtin_shufflevector(low[1], high[1], 2, 6, 3, 7)});
}

inline std::array<Key, kSymmetries> pack_images(const Stones& stones, int size) {
  return pack_side_by_side(
      [&](int place) { return images(place < size ? stones[place] : kNoCell); });
}

inline Key key_of(const Stones& stones, int size) {
  return std::ranges::min(pack_images(stones, size));
}

// The cell at a place in a key.
constexpr Cell stone_in(Key key, int place) { return static_cast<Cell>(key >> (56 - 8 * place)); }

// The number of stones in a key.
constexpr int stones_in(Key key) { return kMaxMoves - std::countr_one(key) / 8; }

// The key of the empty board, which is a prefix of every other.
inline constexpr Key kEmptyKey = ~Key{0};

// The first `depth` places of a key. Requires depth < kMaxMoves.
constexpr Key prefix_of(Key key, int depth) { return key | kEmptyKey >> (8 * depth); }

// A prefix with one more place.
constexpr Key extended(Key prefix, int cell) {
  return prefix - ((Key{kNoCell} - cell) << (56 - 8 * stones_in(prefix)));
}

// The cell at each place, and then kNoCell.
constexpr Stones unpack(Key key) { return std::bit_cast<Stones>(__builtin_bswap64(key)); }

// Calls visit(key) for each position that one more move turns into this one. Some may be the same.
template <class Visit>
void for_each_position_before(Key position, Visit visit) {
  const int last = stones_in(position) - 1;
  for (int place = last; place >= 0; place -= 2) {
    Stones stones = unpack(position);
    stones[place] = stones[last];
    visit(key_of(stones, last));
  }
}

// The cells of the position's moves.
Stones stones_of(const Position& position);

// The first symmetry that turns the position into the canonical one.
inline Symmetry to_canonical(const Position& position) {
  const auto packed = pack_images(stones_of(position), position.size());
  return static_cast<Symmetry>(std::ranges::min_element(packed) - packed.begin());
}

}  // namespace jouseki::inline board
