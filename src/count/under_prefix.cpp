#include "count/under_prefix.h"

#include <algorithm>
#include <bit>

#include "board/image_sets.h"
#include "board/key.h"
#include "count/ways.h"

namespace jouseki::counting {
namespace {

// Weights are counted in these parts of one, as any number of symmetries divides it.
constexpr std::uint64_t kWhole = 840;

// The positions that have some known stones, and all their others on open cells.
struct Case {
  Stones known;  // Black's at the even places, in any order, and then kNoCell
  ByColour<int> left;
  ByColour<Bitboard> open;

  Case with(int colour, Cell cell) const {
    assert(left[colour] > 0 && open[colour].contains(cell));
    Case more = *this;
    int place = colour;
    while (known[place] != kNoCell) place += 2;
    more.known[place] = cell;
    --more.left[colour];
    for (Bitboard& cells : more.open) cells -= Bitboard::of(cell);
    return more;
  }
};

// The cells of a symmetry's cycles of one length, of those that each colour may take whole.
struct Cycles {
  int length;
  ByColour<Bitboard> open;
};

// Every symmetry but the identity fixes some cells, and moves all the others in twos or in fours.
std::array<Cycles, 2> cycles_of(Symmetry g, ByColour<Bitboard> open) {
  for (Bitboard& cells : open) {
    if (cells.empty()) continue;
    // A closed cell closes its whole cycle. The cells of a cycle are at most seven apart, so those
    // further below the first open cell change nothing.
    const Bitboard near = Bitboard::below(kCells) - Bitboard::below(std::max(0, cells.first() - 7));
    (near - cells).for_each([&](Cell closed) {
      for (Cell cell = image(g, closed); cell != closed; cell = image(g, cell)) {
        cells -= Bitboard::of(cell);
      }
    });
  }
  return {Cycles{1, {open[0] & fixed_by(g), open[1] & fixed_by(g)}},
          Cycles{inverse(g) == g ? 2 : 4, {open[0] - fixed_by(g), open[1] - fixed_by(g)}}};
}

// Goes on to take any of the cycles in a zone, so that each colour has `least` to `most` stones.
WaysToFill take(const WaysToFill& ways, const Cycles& cycles, const Bitboard& zone,
                ByColour<int> least, ByColour<int> most) {
  const auto in_zone = [&](const Bitboard& cells) { return (cells & zone).size() / cycles.length; };
  const int either = in_zone(cycles.open[0] & cycles.open[1]);
  const int only_black = in_zone(cycles.open[0]) - either;
  const int for_white = in_zone(cycles.open[1]);
  const auto choices = [&](int black, int white) {
    std::uint64_t sum = 0;
    for (int shared = 0; shared <= std::min(black, either); ++shared) {
      sum += kBinomials[either][shared] * kBinomials[only_black][black - shared] *
             kBinomials[for_white - shared][white];
    }
    return sum;
  };

  WaysToFill next{};
  for (int b = 0; b <= most[0]; ++b) {
    for (int w = 0; w <= most[1]; ++w) {
      if (ways[b][w] == 0) continue;
      for (int i = 0, black = b; black <= most[0]; ++i, black += cycles.length) {
        if (black < least[0]) continue;
        for (int j = 0, white = w; white <= most[1]; ++j, white += cycles.length) {
          if (white >= least[1]) next[black][white] += ways[b][w] * choices(i, j);
        }
      }
    }
  }
  return next;
}

class Sum {
 public:
  Sum(const rules::Limits& limits, Key prefix, int from, Isa isa)
      : limits_(limits),
        depth_(stones_in(prefix)),
        bound_((prefix & ~(kEmptyKey >> (8 * depth_))) | Key(from) << (56 - 8 * depth_)),
        isa_(isa) {}

  // The weights of the case's positions. It is a kernel that calls itself, so it is not inlined.
  [[gnu::noinline]] std::uint64_t weigh(const Case& start) const {
    return run_on(isa_, [&]() -> std::uint64_t {
      Case rest = start;
      ByColour<Bitboard> ties;
      unsigned matching = 0;  // Bit g is set if that image starts with the prefix.
      const std::array<Key, kSymmetries> images = pack_images(rest.known, kMaxMoves);
      for (Symmetry g = 0; g < kSymmetries; ++g) {
        if (images[g] < bound_) return 0;
        const int d = std::min(depth_, std::countl_zero(images[g] ^ bound_) / 8);
        rest.open[d % 2] -= taken_below(g, stone_in(bound_, d));
        if (d > 0) rest.open[1 - d % 2] -= taken_below(g, stone_in(bound_, d - 1));
        if (d < depth_) ties[d % 2] |= Bitboard::of(image(inverse(g), stone_in(bound_, d)));
        if (d == depth_) matching |= 1U << g;
      }

      // A cell that ties either has a stone of that colour, or has not.
      std::uint64_t sum = 0;
      for (int colour = 0; colour < 2; ++colour) {
        if (rest.left[colour] == 0) continue;
        (ties[colour] & rest.open[colour]).for_each([&](Cell cell) {
          sum += weigh(rest.with(colour, cell));
          rest.open[colour] -= Bitboard::of(cell);
        });
      }

      std::uint64_t unchanged = placings(rest, std::array{Cycles{1, rest.open}});
      if (matching == 1) return sum + kWhole * unchanged;
      for (Symmetry g = 1; g < kSymmetries; ++g) {
        if (images[g] == images[0]) unchanged += placings(rest, cycles_of(g, rest.open));
      }
      return sum + kWhole / std::popcount(matching) * unchanged;
    });
  }

 private:
  // The ways to put the stones that are left on whole cycles, from the centre outward. Each zone
  // ends at a square, by which each colour must have the stones that are due.
  template <std::size_t Lengths>
  std::uint64_t placings(const Case& rest, const std::array<Cycles, Lengths>& cycles) const {
    WaysToFill ways = kNothingFilled;
    for (int inner = 0, outer = next_square(0); outer <= kCells; outer = next_square(outer)) {
      ByColour<int> due{};  // the stones that this square must hold, less the known ones in it
      for (int place = 0; place < limits_.moves; ++place) {
        due[place % 2] += int(limits_.cells[place] <= outer) - int(rest.known[place] < outer);
      }
      if (due[0] <= 0 && due[1] <= 0) continue;
      const Bitboard zone = Bitboard::below(outer) - Bitboard::below(inner);
      for (const Cycles& some : cycles) {
        ways = take(ways, some, zone, &some == &cycles.back() ? due : ByColour<int>{}, rest.left);
      }
      inner = outer;
    }
    return ways[rest.left[0]][rest.left[1]];
  }

  // The cells in the smallest square that has more than so many. Above kCells if there is none.
  int next_square(int cells) const {
    int least = kCells + 1;
    for (const int limit : limits_.cells) least = limit > cells ? std::min(least, limit) : least;
    return least;
  }

  const rules::Limits& limits_;
  int depth_;
  Key bound_;  // the prefix, the cell to count from, and zeros: no image may be lower
  Isa isa_;
};

}  // namespace

std::uint64_t variants_under(const rules::Limits& limits, Key prefix, int from, Isa isa) {
  const int depth = stones_in(prefix);
  assert(depth < limits.moves && from >= 0 && from <= kCells);
  Case all{.known = unpack(prefix),
           .left = {(limits.moves + 1) / 2 - (depth + 1) / 2, limits.moves / 2 - depth / 2},
           .open = {}};
  Bitboard empty = Bitboard::below(kCells);
  for (int place = 0; place < depth; ++place) empty -= Bitboard::of(all.known[place]);
  all.open = {empty, empty};
  if (depth >= 2) from = std::max<int>(from, all.known[depth - 2]);

  const std::uint64_t weight = Sum(limits, prefix, from, isa).weigh(all);
  assert(weight % kWhole == 0);
  return weight / kWhole;
}

}  // namespace jouseki::counting
