// Compresses the columns of a band straight from the walk's blocks. No row is ever written out.
//
// Every column but the last is runs of one point. The last is a list of children for each parent,
// and each list is the one before it but for a point or two.
#pragma once

#include <array>
#include <cstdint>

#include "enumerate/layout.h"
#include "enumerate/walk.h"
#include "store/deflate.h"

namespace jouseki {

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
    return stream_.finish(adler_);
  }

 private:
  void flush() {
    stream_.run(point_, rows_);
    adler_.add_run(point_, rows_);
    rows_ = 0;
  }

  deflate::Stream stream_;
  deflate::Adler adler_;
  Point point_ = 0;
  std::uint64_t rows_ = 0;
};

// The last stone but one: a run for each parent.
class ParentColumn {
 public:
  explicit ParentColumn(std::uint8_t* out) : stream_(deflate::short_runs_code(), out) {}

  void add(const Block& block, const Layout& layout) {
    ParentColumn self = *this;  // Stores of bytes could alias members, but not a local.
    const int lasts = block.lasts.size();
    block.parents.for_each([&](Cell parent) {
      self.add_run(layout.point(parent), lasts - (block.lasts.contains(parent) ? 1 : 0));
    });
    *this = self;
  }

  std::uint8_t* finish(std::uint64_t padding) {
    add_run(0, padding);
    return stream_.finish(adler_);
  }

 private:
  void add_run(Point point, std::uint64_t rows) {
    stream_.run(point, rows);
    adler_.add_run(point, rows);
  }

  deflate::Stream stream_;
  deflate::Adler adler_;
};

// The last stone: for each parent, the block's list with a hole where the parent stands.
class ChildColumn {
 public:
  explicit ChildColumn(std::uint8_t* out) : out_{{deflate::lists_code(), out}, {}} {}

  void add(const Block& block, const Layout& layout) {
    if (!(block.lasts == list_.cells)) list_.assign(block.lasts, layout);
    Output out = out_;  // Stores of bytes could alias members, but not a local.
    const int size = list_.size;

    Cell parent = block.parents.first();
    add_after(previous_, block.children(parent), out);
    int hole = list_.place[parent];
    list_.add_to(out.adler, hole);

    (block.parents - Bitboard::of(parent)).for_each([&](Cell next) {
      const int filled = hole == size ? -1 : hole;
      hole = list_.place[next];
      parent = next;
      if (filled >= 0) {
        out.copy(list_, 0, filled, size - 1);
        out.literal(list_.points[filled]);
      }
      out.copy(list_, filled + 1, hole, size);
      out.copy(list_, hole + 1, size, size - 1);
      list_.add_to(out.adler, hole);
    });
    previous_ = block.children(parent);
    out_ = out;
  }

  std::uint8_t* finish(std::uint64_t padding) {
    out_.flush();
    out_.stream.run(0, padding);
    out_.adler.add_run(0, padding);
    return out_.stream.finish(out_.adler);
  }

 private:
  // A set of cells as points, with the sums that give a checksum in one step.
  struct List {
    Bitboard cells;
    int size = 0;
    std::array<Point, kCells + 1> points{};
    std::array<std::uint8_t, kNoCell + 1> place{};  // of each cell; `size` if it is not there
    std::array<std::uint32_t, kCells + 1> sum_before{};
    std::uint64_t sum_of_sums = 0;

    void assign(const Bitboard& set, const Layout& layout) {
      cells = set;
      size = set.size();
      place.fill(static_cast<std::uint8_t>(size));
      int i = 0;
      std::uint32_t sum = 0;
      std::uint64_t sums = 0;
      set.for_each([&](Cell cell) {
        const Point point = layout.point(cell);
        place[cell] = static_cast<std::uint8_t>(i);
        points[i] = point;
        sum += point;
        sums += sum;
        sum_before[++i] = sum;
      });
      sum_of_sums = sums;
    }

    // The list without the point at `hole`, or whole if that is `size`.
    void add_to(deflate::Adler& adler, int hole) const {
      if (hole == size) return adler.add(size, sum_before[size], sum_of_sums);
      const std::uint32_t gone = points[hole];
      adler.add(size - 1, sum_before[size] - gone,
                sum_of_sums - gone * (size - hole) - sum_before[hole]);
    }
  };

  // The stream, with its last match held back for as long as it can grow.
  struct Output {
    deflate::Stream stream;
    deflate::Adler adler;
    int length = 0;
    int distance = 0;

    void flush() {
      if (length > 0) stream.match(length, distance);
      length = distance = 0;
    }
    void literal(Point point) {
      flush();
      stream.literal(point);
    }
    // The list's points from `first` to `last` - 1, which also stand `back` bytes earlier.
    void copy(const List& list, int first, int last, int back) {
      if (last <= first) return;
      if (back == distance) {
        length += last - first;
      } else if (last - first >= deflate::kShortestMatch) {
        flush();
        length = last - first;
        distance = back;
      } else {
        for (int i = first; i < last; ++i) literal(list.points[i]);
      }
    }
  };

  // Writes `now`, a part of the list, by how it differs from `before`, which was written last.
  void add_after(const Bitboard& before, const Bitboard& now, Output& out) const {
    int back = before.size();
    int done = 0;
    ((before | list_.cells) - (before & now)).for_each([&](Cell cell) {
      const int place = (list_.cells & Bitboard::below(cell)).size();
      out.copy(list_, done, place, back);
      done = place + (list_.cells.contains(cell) ? 1 : 0);
      if (before.contains(cell)) --back;
      if (!now.contains(cell)) return;
      out.literal(list_.points[place]);
      ++back;
    });
    out.copy(list_, done, list_.size, back);
  }

  Output out_;
  List list_;
  Bitboard previous_;
};

}  // namespace jouseki
