// Compresses the columns of a band straight from the walk's blocks. No row is ever written out.
//
// Every column but the last is runs of one point. The last is a list of children for each parent,
// and each list is the one before it but for a point or two.
#pragma once

#include <array>
#include <cstdint>

#include "enumerate/layout.h"
#include "enumerate/walk.h"
#include "result/encode/deflate.h"

namespace jouseki::result {

using enumerate::Block, enumerate::Layout;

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

  // A parent that stands on one of the block's last stones has one child fewer. Such parents come
  // together, so the column is a few stretches of equal runs.
  void add(const Block& block, const Layout& layout) {
    const int lasts = block.lasts.size();
    for (Bitboard left = block.parents; !left.empty();) {
      const bool fewer = block.lasts.contains(left.first());
      const Bitboard alike = left.before(fewer ? left - block.lasts : left & block.lasts);
      add_runs(alike, lasts - (fewer ? 1 : 0), layout);
      left -= alike;
    }
  }

  std::uint8_t* finish(std::uint64_t padding) {
    stream_.run(0, padding);
    adler_.add_run(0, padding);
    return stream_.finish(adler_);
  }

 private:
  void add_runs(const Bitboard& parents, std::uint64_t rows, const Layout& layout) {
    deflate::Stream stream = stream_;  // Stores of bytes could alias a member, but not a local.
    std::uint64_t sum = 0;
    std::uint64_t sum_of_sums = 0;
    const auto write = [&](const auto& write_run) {
      parents.for_each([&](Cell parent) {
        const Point point = layout.point(parent);
        write_run(point);
        sum_of_sums += sum;
        sum += point;
      });
    };
    if (rows > deflate::kShortestMatch) {
      const deflate::Bits repeat = stream.spell_match(rows - 1, 1);
      write([&](Point point) { stream.put(stream.spell_literal(point) + repeat); });
    } else {
      write([&](Point point) { stream.run(point, rows); });
    }
    adler_.add(rows * parents.size(), rows * sum,
               rows * rows * sum_of_sums + rows * (rows + 1) / 2 * sum);
    stream_ = stream;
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
    for (Bitboard left = block.parents; !left.empty();) {
      const Cell parent = left.first();
      left -= Bitboard::of(parent);
      add_list(parent);
      // Nearly always, the parents that follow continue in one of two ways.
      if (!block.lasts.contains(parent)) {
        const Bitboard outside = left.before(left & block.lasts);
        repeat_list(outside.size());
        left -= outside;
      } else {
        const Bitboard ahead = block.lasts - Bitboard::below(parent + 1);
        const Bitboard in_step = left.before((left - ahead) | (ahead - left));
        move_hole(list_.index(parent), in_step.size());
        left -= in_step;
      }
    }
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
    std::array<Cell, kCells> members{};
    std::array<Point, kCells> points{};
    std::array<std::uint32_t, kCells + 1> sum_before{};
    std::uint64_t sum_of_sums = 0;

    void assign(const Bitboard& set, const Layout& layout) {
      cells = set;
      int i = 0;
      std::uint32_t sum = 0;
      std::uint64_t sums = 0;
      set.for_each([&](Cell cell) {
        const Point point = layout.point(cell);
        members[i] = cell;
        points[i] = point;
        sum += point;
        sums += sum;
        sum_before[++i] = sum;
      });
      size = i;
      sum_of_sums = sums;
    }

    int index(Cell cell) const { return (cells & Bitboard::below(cell)).size(); }

    void add_whole(deflate::Adler& adler) const { adler.add(size, sum_before[size], sum_of_sums); }
    void add_without(int hole, deflate::Adler& adler) const {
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

  // Any parent's children, by how they differ from those that were written last.
  void add_list(Cell parent) {
    const Bitboard now = list_.cells - Bitboard::of(parent);
    int back = previous_.size();
    int done = 0;
    ((previous_ | list_.cells) - (previous_ & now)).for_each([&](Cell cell) {
      const int index = list_.index(cell);
      out_.copy(list_, done, index, back);
      done = index + (list_.cells.contains(cell) ? 1 : 0);
      if (previous_.contains(cell)) --back;
      if (!now.contains(cell)) return;
      out_.literal(list_.points[index]);
      ++back;
    });
    out_.copy(list_, done, list_.size, back);
    if (list_.cells.contains(parent)) {
      list_.add_without(list_.index(parent), out_.adler);
    } else {
      list_.add_whole(out_.adler);
    }
    previous_ = now;
  }

  // The whole list, so many more times.
  void repeat_list(int times) {
    Output out = out_;  // Stores of bytes could alias a member, but not a local.
    for (int i = 0; i < times; ++i) {
      out.copy(list_, 0, list_.size, list_.size);
      list_.add_whole(out.adler);
    }
    out_ = out;
  }

  // So many more lists, each with its hole one step further. Each then differs from the one
  // before it in a single point.
  void move_hole(int hole, int times) {
    Output out = out_;
    const int size = list_.size;
    const int last = hole + times;
    const auto step = [&] {
      out.copy(list_, 0, hole, size - 1);
      out.literal(list_.points[hole]);
      out.copy(list_, ++hole + 1, size, size - 1);
      list_.add_without(hole, out.adler);
    };
    if (hole < last) step();
    // For as long as a match is held back, every step is the same match and a literal.
    if (const int steady = std::min(last, size - 1 - deflate::kShortestMatch); hole < steady) {
      const deflate::Bits same = out.stream.spell_match(size - 1, size - 1);
      while (hole < steady) {
        out.stream.put(same + out.stream.spell_literal(list_.points[hole]));
        list_.add_without(++hole, out.adler);
      }
      out.length = size - 1 - hole;
    }
    while (hole < last) step();
    previous_ = list_.cells - Bitboard::of(list_.members[hole]);
    out_ = out;
  }

  Output out_;
  List list_;
  Bitboard previous_;
};

}  // namespace jouseki::result
