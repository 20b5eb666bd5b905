// The variants that there are to export of one ending: all of them, those on a list, or those of a
// stored subset.
//
// They are in row order, and a variant's index is its number among them.
#pragma once

#include <memory>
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

// read() may be called on any threads at any time. The others are for one thread at a time.
class EndingRows {
 public:
  virtual ~EndingRows() = default;

  virtual const Ending& ending() const = 0;
  virtual std::uint64_t size() const = 0;
  // The number of variants whose rows are below this one.
  virtual std::uint64_t count_before(std::uint64_t row) const = 0;

  // What to read in one go, from an index below size() on. It may run past the end. Given a
  // `reach`, both functions may skip variants that are out of it. A batch that may have gaps
  // has its `indexes`.
  virtual Indexes piece_from(std::uint64_t index, const std::optional<Reach>& reach) const = 0;
  virtual Batch read(Indexes piece, const std::optional<Reach>& reach) const = 0;
  // Requires ascending indexes.
  virtual Batch pick(std::span<const std::uint64_t> indexes) const = 0;
};

// A whole ending, which the walk produces faster than a file could be read. `run` gives the scores,
// and is null if there are none.
std::unique_ptr<EndingRows> walked_rows(const Ending& ending, const result::Reader* run);

// The variants of the ending that are among some ascending keys. The closed form gives their rows.
std::unique_ptr<EndingRows> listed_rows(const Ending& ending, std::span<const Key> keys,
                                        const result::Reader* run);

std::unique_ptr<EndingRows> stored_rows(const Ending& ending, const result::Reader& subset);

// Gives a batch the scores of its rows in a rated run.
void add_scores_of_rows(const result::Reader& run, Batch& batch);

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
