#include "jouseki/rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "jouseki/error.h"
#include "rows/row_index.h"

namespace jouseki {

class Rows::Index : public rows::RowIndex {
  using RowIndex::RowIndex;
};

Rows::Rows(const Ending& ending) : index_(std::make_shared<Index>(ending)) {}

std::uint64_t Rows::size() const { return index_->rows(); }

Position Rows::at(std::uint64_t row) const { return at({&row, 1}).front(); }

std::vector<Position> Rows::at(std::span<const std::uint64_t> rows) const {
  std::vector sorted(rows.begin(), rows.end());
  std::ranges::sort(sorted);
  if (!sorted.empty() && sorted.back() >= size()) {
    throw InputError(fmt::format("there is no row {}: {} has the rows 0 to {}", sorted.back(),
                                 index_->ending().to_string(), size() - 1));
  }
  const std::vector<Position> found = index_->at(sorted);
  std::vector<Position> variants;
  variants.reserve(rows.size());
  for (const std::uint64_t row : rows) {
    variants.push_back(found[std::ranges::lower_bound(sorted, row) - sorted.begin()]);
  }
  return variants;
}

std::optional<std::uint64_t> Rows::row_of(const Position& position) const {
  return index_->row_of(position);
}

}  // namespace jouseki
