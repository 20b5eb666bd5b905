#include "jouseki/rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "enumerate/variants.h"
#include "jouseki/error.h"
#include "jouseki/variants.h"
#include "rows/row_index.h"

namespace jouseki {
namespace {

void check_range(const rows::RowIndex& index, std::uint64_t first, std::uint64_t last) {
  if (first > last) {
    throw InputError(
        fmt::format("the range of rows from {} to {} ends before it starts", first, last));
  }
  if (last > index.rows()) {
    throw InputError(
        fmt::format("the range of rows from {} to {} goes past the end: {} has {} rows", first,
                    last, index.ending().to_string(), index.rows()));
  }
}

}  // namespace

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

void Rows::copy(std::uint64_t first, std::uint64_t last, std::span<Point> points) const {
  check_range(*index_, first, last);
  const std::uint64_t needed = (last - first) * index_->ending().moves();
  if (points.size() < needed) {
    throw InputError(
        fmt::format("the range of rows from {} to {} has {} points, and there is room for {}",
                    first, last, needed, points.size()));
  }
  index_->read(first, points.first(needed));
}

std::optional<std::uint64_t> Rows::row_of(const Position& position) const {
  return index_->row_of(position);
}

void for_each_variant(const Ending& ending, std::uint64_t first, std::uint64_t last,
                      const std::function<void(const Position&)>& visit) {
  const rows::RowIndex index(ending);
  check_range(index, first, last);
  index.for_each_block(first, last, [&](const rows::Block& block, std::uint64_t row) {
    enumerate::for_each_position(index.layout(), block, first - std::min(first, row), last - row,
                                 visit);
  });
}

}  // namespace jouseki
