// One ending of a rule or a file as an array, of which nothing need be stored.
//
// It may be used from several threads at once.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "array/lines.h"
#include "rows/row_index.h"
#include "select/source.h"

namespace jouseki::array {

class Variants {
 public:
  static constexpr std::int64_t kNoRow = -1;

  // Without `moves`, the longest ending that has variants. Throws InputError for a wrong one.
  Variants(select::Source source, std::optional<int> moves);

  const select::Source& source() const { return source_; }
  const Ending& ending() const { return rows_->ending(); }
  std::uint64_t size() const { return rows_->size(); }

  // Each fills its last array, and throws std::out_of_range for an index that is not below size().

  // From the index `first` on.
  void read(std::uint64_t first, const Poll& poll, std::span<Point> points) const;
  // Requires ascending indexes.
  void pick(std::span<const std::uint64_t> indexes, const Poll& poll,
            std::span<Point> points) const;
  // Each line's row in the whole ending, or kNoRow. Throws InputError if they have another length.
  void find_rows(const Lines& lines, const Poll& poll, std::span<std::int64_t> rows) const;
  // All of them. These require a subset, and a source that is scored.
  void read_rows(const Poll& poll, std::span<std::uint64_t> rows) const;
  void read_scores(const Poll& poll, std::span<std::int32_t> scores) const;

 private:
  void check_range(std::uint64_t first, std::uint64_t count) const;

  select::Source source_;
  std::unique_ptr<select::EndingRows> rows_;
  rows::RowIndex index_;  // of the whole ending
};

}  // namespace jouseki::array
