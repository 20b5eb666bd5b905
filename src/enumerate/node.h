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
// the seven images is d, and the stones that each one rejects are a bitboard in a table. Nearly
// always d stays, and a child inherits those bitboards from its parent.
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

  Sieve below(int limit) const {
    const Bitboard within = open & Bitboard::below(limit);
    return {within, tied & within};
  }
};

class Node {
 public:
  // Of no use until it is given a value. Node::of(kEmptyKey) is the empty board.
  Node() = default;

  // Compares the stones with all seven images. Requires sorted stones, and then kNoCell.
  static std::optional<Node> if_canonical(const Stones& stones) {
    Node node;
    node.stones_ = stones;
    node.size_ = stones_in(node.key());
    if (!node.compare_images(stones, node.size_)) return {};
    node.make_sieves();
    return node;
  }

  static Node of(Key key) {
    assert(if_canonical(unpack(key)));
    return *if_canonical(unpack(key));
  }

  int size() const { return size_; }
  const Stones& stones() const { return stones_; }
  Key key() const { return __builtin_bswap64(std::bit_cast<Key>(stones_)); }

  // The cells below `limit` for the next stone.
  Sieve next(int limit) const { return sieves_[size_ % 2].below(limit); }
  // The same for the stone after it. It holds whichever untied stone comes between, apart from the
  // cell that it takes.
  Sieve after_next(int limit) const { return sieves_[1 - size_ % 2].below(limit); }

  // Adds a stone that the sieve has left open. If it loses a tie, that returns false, and leaves
  // the node of no use.
  bool play(Cell cell) {
    const int mover = size_ % 2;
    assert(size_ < kMaxMoves && sieves_[mover].open.contains(cell));
    const bool tied = sieves_[mover].tied.contains(cell);
    stones_[size_++] = cell;
    if (tied && !compare_images(stones_, size_)) return false;
    if (tied || symmetric_) {
      make_sieves();
    } else {
      sieves_[mover].open -= Bitboard::below(cell + 1);
      sieves_[1 - mover].open -= Bitboard::of(cell);
    }
    return true;
  }

  // Exactly the next stones below `limit` that keep the position canonical.
  Bitboard children(int limit) const {
    const Sieve sieve = next(limit);
    Bitboard cells = sieve.open;
    sieve.tied.for_each([&](Cell cell) {
      Stones more = stones_;
      more[size_] = cell;
      const std::array<Key, kSymmetries> images = pack_images(more, size_ + 1);
      if (std::ranges::min(images) < images[0]) cells -= Bitboard::of(cell);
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
    outlook.make_sieves();
    return outlook.next(kCells);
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

  void make_sieves() {
    Bitboard empty = Bitboard::below(kCells);
    for (int place = 0; place < size_; ++place) empty -= Bitboard::of(stones_[place]);
    Sieve next{size_ < 2 ? empty : empty - Bitboard::below(stones_[size_ - 2]), {}};
    Sieve after{size_ < 1 ? empty : empty - Bitboard::below(stones_[size_ - 1]), {}};
    symmetric_ = false;
    for (Symmetry g = 1; g < kSymmetries; ++g) {
      const int d = agree_[g];
      const auto differ_at = [&](Sieve& own, Sieve& other) {
        own.open -= taken_below(g, stones_[d]);
        own.tied |= Bitboard::of(image(inverse(g), stones_[d]));
        if (d > 0) other.open -= taken_below(g, stones_[d - 1]);
      };
      if (d == size_) {
        symmetric_ = true;
        next.open -= lowered_by(g);
        next.tied |= fixed_by(g);
        if (d > 0) after.open -= taken_below(g, stones_[d - 1]);
      } else if ((size_ - d) % 2 == 0) {
        differ_at(next, after);
      } else {
        differ_at(after, next);
      }
    }
    sieves_[size_ % 2] = next;
    sieves_[1 - size_ % 2] = after;
  }

  std::array<Sieve, 2> sieves_;  // for each colour, on the whole board
  Stones stones_ = unpack(kEmptyKey);
  std::array<std::uint8_t, kSymmetries> agree_{};  // d, for each symmetry
  int size_ = 0;
  bool symmetric_ = false;
};

}  // namespace jouseki::enumerate
