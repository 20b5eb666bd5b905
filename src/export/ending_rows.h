// The variants that there are to export of one ending: all of them, or those of a stored subset.
//
// They are in row order, and a variant's index is its number among them.
#pragma once

#include <functional>
#include <memory>

#include "export/batch.h"
#include "result/reader.h"
#include "rows/row_index.h"

namespace jouseki::exporting {

// Not for use from several threads.
class EndingRows {
 public:
  // It may change the batch, and returns whether to go on.
  using Visit = std::function<bool(Batch&)>;

  virtual ~EndingRows() = default;

  virtual const Ending& ending() const = 0;
  virtual std::uint64_t size() const = 0;
  // The number of variants whose rows are below this one.
  virtual std::uint64_t count_before(std::uint64_t row) const = 0;

  // Visits the indexes in [first, last), in bounded memory. Returns false if it was told to stop.
  virtual bool scan(std::uint64_t first, std::uint64_t last, const Visit& visit) const = 0;
  // Requires ascending indexes.
  virtual Batch pick(std::span<const std::uint64_t> indexes) const = 0;
};

// A whole ending, which the walk produces faster than a file could be read. `index` is first
// called when a variant is needed. `run` gives the scores, and is null if there are none.
std::unique_ptr<EndingRows> walked_rows(const Ending& ending, std::function<rows::RowIndex()> index,
                                        const result::Reader* run);

std::unique_ptr<EndingRows> stored_rows(const Ending& ending, const result::Reader& subset);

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

}  // namespace jouseki::exporting
