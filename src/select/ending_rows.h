// The variants that a source has of one ending: all of them, those on a list, or those of a stored
// subset.
//
// They are in row order, and a variant's index is its number among them.
#pragma once

#include <memory>
#include <numeric>
#include <optional>

#include "result/reader.h"
#include "select/batch.h"
#include "select/reach.h"

namespace jouseki::select {

// The indexes [first, last).
struct Indexes {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
};

// Any number of threads may use it at once.
class EndingRows {
 public:
  virtual ~EndingRows() = default;

  virtual const Ending& ending() const = 0;
  virtual std::uint64_t size() const = 0;
  // The number of variants whose rows are below this one.
  virtual std::uint64_t count_before(std::uint64_t row) const = 0;

  // These two give only the points, line after line. The first fills its array from an index on,
  // and the second requires ascending indexes.
  virtual void copy(std::uint64_t first, std::span<Point> points) const = 0;
  virtual void copy_each(std::span<const std::uint64_t> indexes, std::span<Point> points) const = 0;
  // How many indexes copy_each() takes in a few milliseconds, without wasting work.
  virtual std::size_t copies_at_once() const { return 1 << 10; }

  // The piece to read in one go, from an index below size() on. It may run past the end. Given a
  // `reach`, this function and the next may skip variants that are out of it. A batch that may have
  // such gaps has its `indexes`.
  virtual Indexes piece_from(std::uint64_t index, const std::optional<Reach>& reach) const = 0;
  virtual Batch read(Indexes piece, const std::optional<Reach>& reach) const = 0;
  // Requires ascending indexes.
  virtual Batch pick(std::span<const std::uint64_t> indexes) const = 0;

 protected:
  // A batch that has only the points at those indexes.
  Batch points_at(std::span<const std::uint64_t> indexes) const {
    Batch batch{.moves = ending().moves()};
    batch.points.resize(indexes.size() * batch.moves);
    copy_each(indexes, batch.points);
    return batch;
  }
};

// A whole ending, from the walk. `run` gives the scores, and is null if there are none.
std::unique_ptr<EndingRows> walked_rows(const Ending& ending, const result::Reader* run);

// The variants of the ending that are among some ascending keys. The closed form gives their rows.
std::unique_ptr<EndingRows> listed_rows(const Ending& ending, std::span<const Key> keys,
                                        const result::Reader* run);

std::unique_ptr<EndingRows> stored_rows(const Ending& ending, const result::Reader& subset);

inline std::vector<std::uint64_t> all_in(Indexes piece) {
  std::vector<std::uint64_t> indexes(piece.last - piece.first);
  std::iota(indexes.begin(), indexes.end(), piece.first);
  return indexes;
}

// The scores at some ascending indexes of a file, or none if the file is null or has no scores.
std::vector<scores::Score> scores_at(const result::Reader* file, int moves,
                                     std::span<const std::uint64_t> indexes);

// std::ranges::partition_point over std::views::iota, which Clang 14 cannot compile with GCC's
// library: the first number in [0, size) for which `before` is false, or `size`.
template <class Before>
std::uint64_t bisect(std::uint64_t size, Before before) {
  std::uint64_t low = 0;
  for (std::uint64_t high = size; low < high;) {
    const std::uint64_t middle = low + (high - low) / 2;
    if (before(middle)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

}  // namespace jouseki::select
