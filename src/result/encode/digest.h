// What a zlib checksum needs to know of some bytes, worked out without looking at them.
//
// Columns are made of ranges of cells. A table gives the digest of any range, and those of
// repeated, stretched and joined bytes follow by arithmetic.
#pragma once

#include <array>
#include <cstdint>

#include "board/bitboard.h"
#include "enumerate/layout.h"

namespace jouseki::result {

// The sums are not reduced. For up to 2^26 bytes they fit 64 bits.
struct Digest {
  std::uint64_t count = 0;
  std::uint64_t sum = 0;
  std::uint64_t sum_of_sums = 0;  // of the running sums, up to and including each byte

  static constexpr Digest of(std::uint8_t byte) { return {1, byte, byte}; }

  // Appends other bytes.
  constexpr Digest& operator+=(const Digest& next) {
    return *this = {count + next.count, sum + next.sum,
                    sum_of_sums + next.count * sum + next.sum_of_sums};
  }

  // All the bytes, so many times over.
  constexpr Digest repeated(std::uint64_t times) const {
    return {times * count, times * sum, times * sum_of_sums + count * sum * pairs(times)};
  }

  // Each byte, so many times in a row.
  constexpr Digest stretched(std::uint64_t times) const {
    return {times * count, times * sum, times * times * sum_of_sums - sum * pairs(times)};
  }

  // All the bytes, once for each of `holes` and without that one. The holes follow `before`.
  constexpr Digest without_each(const Digest& before, const Digest& holes) const {
    const std::uint64_t after = count - before.count - holes.count;
    Digest whole = Digest{count - 1, sum, sum_of_sums - before.sum}.repeated(holes.count);
    whole.sum -= holes.sum;
    whole.sum_of_sums -=
        holes.sum * after + holes.sum_of_sums + count * (holes.sum_of_sums - holes.sum);
    return whole;
  }

  constexpr std::uint32_t adler32() const {
    constexpr std::uint64_t kModulus = 65521;
    return (count + sum_of_sums) % kModulus << 16 | (1 + sum) % kModulus;
  }

 private:
  static constexpr std::uint64_t pairs(std::uint64_t things) { return things * (things - 1) / 2; }
};

// The points of a board in the order of their cells.
class Points {
 public:
  explicit Points(const enumerate::Layout& layout) {
    for (int cell = 0; cell < kCells; ++cell) {
      points_[cell] = layout.point(cell);
      before_[cell + 1] = before_[cell];
      before_[cell + 1] += Digest::of(points_[cell]);
    }
  }

  Point operator[](int cell) const { return points_[cell]; }

  Digest digest(CellRange cells) const {
    const Digest& start = before_[cells.first];
    const Digest& end = before_[cells.last];
    const std::uint64_t count = cells.size();
    return {count, end.sum - start.sum, end.sum_of_sums - start.sum_of_sums - count * start.sum};
  }

  Digest digest(Bitboard cells) const {
    Digest all;
    while (!cells.empty()) {
      const CellRange range = cells.range_from(cells.first());
      all += digest(range);
      cells -= Bitboard::below(range.last);
    }
    return all;
  }

 private:
  std::array<Point, kCells> points_{};
  std::array<Digest, kCells + 1> before_{};
};

}  // namespace jouseki::result
