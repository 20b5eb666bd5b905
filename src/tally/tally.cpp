#include "tally/tally.h"

#include <cassert>

namespace jouseki::tally {

Values::Values(const Properties& properties, Key position, Board board) {
  for (const Property property : properties)
    (*this)[property] = value_of(property, position, board);
}

std::optional<Tally> Tally::of_cells(Properties by, std::span<const std::uint64_t> cells) {
  Tally tally(std::move(by));
  const std::size_t width = tally.by_.size() + 2;
  for (auto left = cells; left.size() >= width; left = left.subspan(width)) {
    Heading heading{};
    for (std::size_t i = 0; i < width - 1; ++i)
      heading[i] = std::min<std::uint64_t>(left[i], Board::kMaxSize);
    if (left[width - 1] > 0) tally.rows_[heading] = left[width - 1];
  }
  if (!std::ranges::equal(tally.cells(), cells)) return {};
  return tally;
}

void Tally::add(int moves, const Values& values, std::uint64_t variants) {
  if (variants == 0) return;
  Heading heading{moves};
  for (std::size_t i = 0; i < by_.size(); ++i) heading[i + 1] = values[by_[i]];
  rows_[heading] += variants;
}

Tally& Tally::operator+=(const Tally& other) {
  assert(std::ranges::all_of(by_, [&](Property property) { return other.has(property); }));
  other.for_each([&](auto... row) { add(row...); });
  return *this;
}

Tally Tally::summed_by(Properties fewer) const { return Tally(std::move(fewer)) += *this; }

std::uint64_t Tally::variants() const {
  std::uint64_t total = 0;
  for (const auto& [heading, variants] : rows_) total += variants;
  return total;
}

std::vector<std::string> Tally::columns() const {
  std::vector<std::string> names = {"moves"};
  for (const Property property : by_) names.emplace_back(name_of(property));
  names.emplace_back("variants");
  return names;
}

std::vector<std::uint64_t> Tally::cells() const {
  std::vector<std::uint64_t> all;
  for (const auto& [heading, variants] : rows_) {
    all.insert(all.end(), heading.begin(), heading.begin() + 1 + std::ssize(by_));
    all.push_back(variants);
  }
  return all;
}

std::optional<Properties> properties_in(const std::vector<std::string>& columns) {
  Properties by;
  for (const std::string& column : columns) {
    if (const auto property = property_named(column)) by.push_back(*property);
  }
  if (by.empty() || Tally(by).columns() != columns) return {};
  return by;
}

}  // namespace jouseki::tally
