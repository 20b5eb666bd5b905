// A canonical position, and which next stones keep it canonical: all of them in one step.
//
// Let K be the position's sorted stones and I those of its image under a symmetry g. As K is
// canonical, I equals K up to some place d, and is greater there. A new stone p goes to the end of
// K, and g(p) goes somewhere among the mover's stones in I. Let t be the mover's last stone in K at
// or before place d.
//
//   g(p) < t   The image now sorts before K, so p is rejected.
//   g(p) > t   The first d places do not change, and I is still greater at d: p passes, d stays.
//   g(p) = t   A tie, which takes a full comparison. Only one p ties, and usually it is no move.
//
// If I equals K throughout, p itself takes the place of t. So all that the walk needs to know about
// the seven images is d, and the stones that each one rejects are a bitboard in a table.
#pragma once

#include <array>
#include <bit>
#include <optional>

#include "board/image_sets.h"
#include "board/key.h"

namespace jouseki::enumerate {

// The stones that no image rejects outright, and those among them that tie.
struct Sieve {
  Bitboard open;
  Bitboard tied;
};

class Node {
 public:
  // The empty board.
  Node() = default;

  // Compares the stones with all seven images. Requires sorted stones, and then kNoCell.
  static std::optional<Node> if_canonical(const Stones& stones, int size) {
    Node node;
    node.stones_ = stones;
    node.size_ = size;
    for (int place = 0; place < size; ++place) {
      assert(place < 2 || stones[place - 2] < stones[place]);
      node.occupied_ |= Bitboard::of(stones[place]);
    }
    if (!node.compare_images(stones, size)) return {};
    return node;
  }

  static Node of(Key key) {
    assert(if_canonical(unpack(key), stones_in(key)));
    return *if_canonical(unpack(key), stones_in(key));
  }

  int size() const { return size_; }
  const Stones& stones() const { return stones_; }
  Key key() const { return __builtin_bswap64(std::bit_cast<Key>(stones_)); }

  bool symmetric() const {
    bool found = false;
    for (Symmetry g = 1; g < kSymmetries; ++g) found |= agree_[g] == size_;
    return found;
  }

  // Sieves the cells below `limit` for the stone at `place`, which is size() for the next stone.
  // For a position that is not symmetric it may be size() + 1: the result then holds whichever
  // untied stone comes between, apart from the cell that it takes.
  Sieve sieve(int place, int limit) const {
    Sieve result{Bitboard::below(limit) - occupied_, {}};
    if (place >= 2) result.open -= Bitboard::below(stones_[place - 2]);
    for (Symmetry g = 1; g < kSymmetries; ++g) {
      const int d = agree_[g];
      if (d == place) {
        result.open -= lowered_by(g);
        result.tied |= fixed_by(g);
      } else if ((place - d) % 2 == 0) {
        result.open -= taken_below(g, stones_[d]);
        result.tied |= Bitboard::of(image(inverse(g), stones_[d]));
      } else if (d > 0) {
        result.open -= taken_below(g, stones_[d - 1]);
      }
    }
    result.tied &= result.open;
    return result;
  }

  // The position with one more stone, unless that loses a tie. `next`, the sieve for that stone,
  // has left the cell open.
  std::optional<Node> child(Cell cell, const Sieve& next) const {
    assert(size_ < kMaxMoves && !occupied_.contains(cell));
    Node node = *this;
    node.stones_[node.size_++] = cell;
    node.occupied_ |= Bitboard::of(cell);
    if (next.tied.contains(cell) && !node.compare_images(node.stones_, node.size_)) return {};
    return node;
  }

  // Exactly the next stones below `limit` that keep the position canonical.
  Bitboard children(int limit) const {
    const Sieve next = sieve(size_, limit);
    Bitboard cells = next.open;
    next.tied.for_each([&](Cell cell) {
      if (!child(cell, next)) cells -= Bitboard::of(cell);
    });
    return cells;
  }

  // Sieves the next stone, given that `cell` will be the stone after it.
  Sieve sieve_before(Cell cell) const {
    Stones ahead = stones_;
    ahead[size_] = kNoCell;
    ahead[size_ + 1] = cell;
    Node outlook = *this;
    if (!outlook.compare_images(ahead, size_ + 2)) return {};
    return outlook.sieve(size_, kCells);
  }

 private:
  // Compares our places with the same places of each image of `stones`, and notes how far they
  // agree. Returns false if an image comes first.
  bool compare_images(const Stones& stones, int count) {
    const Key unused = size_ == kMaxMoves ? 0 : ~Key{0} >> (8 * size_);
    const std::array<Key, kSymmetries> images = pack_images(stones, count);
    const Key own = images[0] | unused;
    bool least = true;
    for (Symmetry g = 1; g < kSymmetries; ++g) {
      const Key other = images[g] | unused;
      least &= own <= other;
      agree_[g] = static_cast<std::uint8_t>(std::min(size_, std::countl_zero(own ^ other) / 8));
    }
    return least;
  }

  Bitboard occupied_;
  Stones stones_ = unpack(kEmptyKey);
  std::array<std::uint8_t, kSymmetries> agree_{};  // d, for each symmetry
  int size_ = 0;
};

}  // namespace jouseki::enumerate
