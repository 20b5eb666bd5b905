#include "tally/tally.h"

#include <cassert>

#include "jouseki/error.h"

namespace jouseki::tally {

Values::Values(const Properties& properties, Key position, Board board) {
  for (const Property property : properties)
    (*this)[property] = value_of(property, position, board);
}

Tally::Tally(Properties by, std::span<const std::uint64_t> cells) : by_(std::move(by)) {
  const std::size_t width = by_.size() + 2;
  for (; cells.size() >= width; cells = cells.subspan(width)) {
    const auto small = cells.first(width - 1);
    if (std::ranges::max(small) > Board::kMaxSize) throw Error("a value is out of range");
    Heading heading{};
    std::ranges::copy(small, heading.begin());
    if (!rows_.empty() && heading <= rows_.rbegin()->first) throw Error("its rows do not ascend");
    if (cells[width - 1] == 0) throw Error("a row has no variant");
    rows_[heading] = cells[width - 1];
  }
  if (!cells.empty()) throw Error("a row is cut short");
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

}  // namespace jouseki::tally
