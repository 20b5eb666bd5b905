// Compresses the columns of a band straight from the walk's blocks. No row is ever written out.
//
// Every column but the last is runs of one point. The last is a list of children for each parent,
// and each list is the one before it but for a point or two.
//
// Hot loops work on a copy of the stream: stores of bytes could alias a member, but not a local.
#pragma once

#include <algorithm>
#include <cstdint>

#include "result/encode/deflate.h"
#include "result/encode/digest.h"

namespace jouseki::result {

// A stone that all the rows of a block share.
class SharedColumn {
 public:
  explicit SharedColumn(std::uint8_t* out) : stream_(deflate::long_runs_code(), out) {}

  void add(Point point, std::uint64_t rows) {
    if (point != point_) flush();
    point_ = point;
    rows_ += rows;
  }

  // Pads with zeros, and returns the end of the stream.
  std::uint8_t* finish(std::uint64_t padding) {
    add(0, padding);
    flush();
    return stream_.finish(digest_.adler32());
  }

 private:
  void flush() {
    deflate::Stream stream = stream_;
    stream.run(point_, rows_);
    stream_ = stream;
    digest_ += Digest::of(point_).repeated(rows_);
    rows_ = 0;
  }

  deflate::Stream stream_;
  Digest digest_;
  Point point_ = 0;
  std::uint64_t rows_ = 0;
};

// The last stone but one: a run for each parent.
class ParentColumn {
 public:
  ParentColumn(const Points& points, std::uint8_t* out)
      : points_(points), stream_(deflate::short_runs_code(), out) {}

  // Parents that each have so many children.
  void add(CellRange parents, std::uint64_t children) {
    deflate::Stream stream = stream_;
    int parent = parents.first;
    if (children > deflate::kShortestMatch) {
      const deflate::Bits repeat = stream.spell_match(children - 1, 1);
      const auto run = [&](int cell) { return stream.spell_literal(points_[cell]) + repeat; };
      for (; parent + 1 < parents.last; parent += 2) stream.put(run(parent) + run(parent + 1));
    }
    for (; parent < parents.last; ++parent) stream.run(points_[parent], children);
    stream_ = stream;
    digest_ += points_.digest(parents).stretched(children);
  }

  std::uint8_t* finish(std::uint64_t padding) {
    stream_.run(0, padding);
    digest_ += Digest::of(0).repeated(padding);
    return stream_.finish(digest_.adler32());
  }

 private:
  const Points& points_;
  deflate::Stream stream_;
  Digest digest_;
};

// The last stone: for each parent, the block's list with a hole where the parent stands.
class ChildColumn {
 public:
  ChildColumn(const Points& points, std::uint8_t* out)
      : points_(points), stream_(deflate::lists_code(), out) {}

  // The list that the next calls are about.
  void set_list(const Bitboard& cells) {
    list_ = cells;
    list_digest_ = points_.digest(cells);
  }

  // The whole list, so many times.
  void add_whole(int times) {
    add_changes(list_);
    const int size = list_.size();
    for (; times > 1 && distance_ != size; --times) {
      copy(list_, size, size);
      digest_ += list_digest_;
    }
    length_ += (times - 1) * size;
    digest_ += list_digest_.repeated(times);
  }

  // The list without each of some of its cells in turn. Each such list but the first differs from
  // the one before it in a single point.
  void add_without_each(CellRange holes) {
    const Digest before = points_.digest(list_ & Bitboard::below(holes.first));
    digest_ += list_digest_.without_each(before, points_.digest(holes));
    add_changes(list_ - Bitboard::of(holes.first));

    const int size = static_cast<int>(list_digest_.count) - 1;
    int hole = holes.first;
    int after = size - static_cast<int>(before.count);  // the cells beyond the hole
    const auto step = [&] {
      copy(list_, size - after, size);
      literal(hole++);
      copy(list_ - Bitboard::below(hole + 1), --after, size);
    };
    if (hole + 1 < holes.last) step();
    // For as long as a match is held back, every step is the same match and a literal.
    if (const int steps = std::min(holes.last - 1 - hole, after - deflate::kShortestMatch);
        steps > 0) {
      deflate::Stream stream = stream_;
      const deflate::Bits same = stream.spell_match(size, size);
      for (int i = 0; i < steps; ++i) stream.put(same + stream.spell_literal(points_[hole + i]));
      stream_ = stream;
      hole += steps;
      after -= steps;
      length_ = after;
    }
    while (hole + 1 < holes.last) step();
    previous_ = list_ - Bitboard::of(hole);
  }

  std::uint8_t* finish(std::uint64_t padding) {
    flush();
    stream_.run(0, padding);
    digest_ += Digest::of(0).repeated(padding);
    return stream_.finish(digest_.adler32());
  }

 private:
  // Any cells, by how they differ from those that were written last.
  void add_changes(const Bitboard& cells) {
    int back = previous_.size();
    Bitboard left = cells;
    ((previous_ - cells) | (cells - previous_)).for_each([&](Cell cell) {
      copy(left, (left & Bitboard::below(cell)).size(), back);
      left -= Bitboard::below(cell + 1);
      if (cells.contains(cell)) literal(cell);
      back += cells.contains(cell) ? 1 : -1;
    });
    copy(left, left.size(), back);
    previous_ = cells;
  }

  // The first `count` of some cells, which also stand `back` bytes earlier.
  void copy(Bitboard cells, int count, int back) {
    if (back == distance_) {
      length_ += count;
    } else if (count >= deflate::kShortestMatch) {
      flush();
      length_ = count;
      distance_ = back;
    } else {
      for (; count > 0; --count) literal(cells.take_first());
    }
  }

  void literal(int cell) {
    flush();
    stream_.literal(points_[cell]);
  }

  void flush() {
    if (length_ == 0) return;
    deflate::Stream stream = stream_;
    stream.match(length_, distance_);
    stream_ = stream;
    length_ = distance_ = 0;
  }

  const Points& points_;
  deflate::Stream stream_;
  Digest digest_;
  int length_ = 0;  // of the last match, which is held back for as long as it can grow
  int distance_ = 0;
  Bitboard list_;
  Digest list_digest_;
  Bitboard previous_;
};

}  // namespace jouseki::result
