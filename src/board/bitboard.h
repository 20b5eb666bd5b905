// A set of cells in 256 bits.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "board/cells.h"

namespace jouseki::inline board {

// The cells [first, last).
struct CellRange {
  int first;
  int last;

  constexpr int size() const { return last - first; }
};

class Bitboard {
 public:
  static constexpr int kWords = 4;

  constexpr Bitboard() = default;

  // The cells below `limit`, which is from 0 to 256.
  static constexpr const Bitboard& below(int limit);
  // One cell.
  static constexpr const Bitboard& of(Cell cell);

  constexpr bool contains(Cell cell) const { return (words_[cell / 64] >> (cell % 64) & 1) != 0; }
  constexpr bool empty() const { return (words_[0] | words_[1] | words_[2] | words_[3]) == 0; }

  constexpr int size() const {
    return std::popcount(words_[0]) + std::popcount(words_[1]) + std::popcount(words_[2]) +
           std::popcount(words_[3]);
  }

  // The lowest cell.
  constexpr Cell first() const {
    assert(!empty());
    int index = 0;
    while (words_[index] == 0) ++index;
    return static_cast<Cell>(64 * index + std::countr_zero(words_[index]));
  }

  // Removes the lowest cell, and returns it.
  constexpr Cell take_first() {
    const Cell cell = first();
    *this -= of(cell);
    return cell;
  }

  // The cell that has n others before it.
  constexpr Cell nth(int n) const {
    assert(n < size());
    int index = 0;
    for (; n >= std::popcount(words_[index]); ++index) n -= std::popcount(words_[index]);
    std::uint64_t bits = words_[index];
    for (; n > 0; --n) bits &= bits - 1;
    return static_cast<Cell>(64 * index + std::countr_zero(bits));
  }

  // One of its cells, and those that follow it with no gap. Requires that kNoCell is not in it.
  constexpr CellRange range_from(Cell cell) const {
    return {cell, (below(256) - below(cell) - *this).first()};
  }

  // The cells that come before all of `others`.
  constexpr Bitboard before(const Bitboard& others) const {
    return others.empty() ? *this : *this & below(others.first());
  }

  // Calls visit(cell) for each cell, in ascending order.
  template <class Visit>
  constexpr void for_each(Visit&& visit) const {
    for (int index = 0; index < kWords; ++index) {
      for (std::uint64_t bits = words_[index]; bits != 0; bits &= bits - 1) {
        visit(static_cast<Cell>(64 * index + std::countr_zero(bits)));
      }
    }
  }

  constexpr Bitboard& operator|=(const Bitboard& other) {
    for (int i = 0; i < kWords; ++i) words_[i] |= other.words_[i];
    return *this;
  }
  constexpr Bitboard& operator&=(const Bitboard& other) {
    for (int i = 0; i < kWords; ++i) words_[i] &= other.words_[i];
    return *this;
  }
  constexpr Bitboard& operator-=(const Bitboard& other) {
    for (int i = 0; i < kWords; ++i) words_[i] &= ~other.words_[i];
    return *this;
  }
  friend constexpr Bitboard operator|(Bitboard a, const Bitboard& b) { return a |= b; }
  friend constexpr Bitboard operator&(Bitboard a, const Bitboard& b) { return a &= b; }
  friend constexpr Bitboard operator-(Bitboard a, const Bitboard& b) { return a -= b; }
  friend constexpr bool operator==(const Bitboard& a, const Bitboard& b) {
    return ((a - b) | (b - a)).empty();
  }

 private:
  struct Tables;
  static const Tables kTables;

  std::array<std::uint64_t, kWords> words_{};
};

struct alignas(64) Bitboard::Tables {
  std::array<Bitboard, 256> of{};
  std::array<Bitboard, 257> below{};

  constexpr Tables() {
    for (int cell = 0; cell < 256; ++cell) {
      of[cell].words_[cell / 64] = std::uint64_t{1} << (cell % 64);
      below[cell + 1] = below[cell] | of[cell];
    }
  }
};

inline constexpr Bitboard::Tables Bitboard::kTables{};

constexpr const Bitboard& Bitboard::below(int limit) { return kTables.below[limit]; }
constexpr const Bitboard& Bitboard::of(Cell cell) { return kTables.of[cell]; }

}  // namespace jouseki::inline board
