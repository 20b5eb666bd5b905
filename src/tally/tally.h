// A tally counts variants by their number of moves and by the values of some properties, jointly.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "board/properties.h"

namespace jouseki::tally {

// A value for each property.
class Values {
 public:
  Values() = default;
  // Works out those properties of a position. The others are 0.
  Values(const Properties& properties, Key position, Board board);

  int& operator[](Property property) { return values_[static_cast<int>(property)]; }
  int operator[](Property property) const { return values_[static_cast<int>(property)]; }

 private:
  std::array<int, kPropertyNames.size()> values_{};
};

class Tally {
 public:
  // Without properties, it counts by moves alone.
  explicit Tally(Properties by = {}) : by_(std::move(by)) {}
  // The reverse of cells(). Nothing if no tally has those.
  static std::optional<Tally> of_cells(Properties by, std::span<const std::uint64_t> cells);

  const Properties& by() const { return by_; }
  bool has(Property property) const { return std::ranges::count(by_, property) > 0; }

  // It ignores the values of other properties than its own.
  void add(int moves, const Values& values, std::uint64_t variants);
  // Requires that the other has all of this one's properties.
  Tally& operator+=(const Tally& other);
  // The same variants by fewer properties, or in another order. Requires that it has them all.
  Tally summed_by(Properties fewer) const;

  // Calls visit(moves, values, variants) for each row, in ascending order. None has 0 variants.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const auto& [heading, variants] : rows_) {
      Values values;
      for (std::size_t i = 0; i < by_.size(); ++i) values[by_[i]] = heading[i + 1];
      visit(heading[0], values, variants);
    }
  }
  std::uint64_t variants() const;

  // As a table, whose columns are "moves", each property, and "variants". The cells come row after
  // row.
  std::vector<std::string> columns() const;
  std::vector<std::uint64_t> cells() const;

  friend bool operator==(const Tally&, const Tally&) = default;

 private:
  // The moves, and then the value of each of `by_`.
  using Heading = std::array<int, 1 + kPropertyNames.size()>;

  Properties by_;
  std::map<Heading, std::uint64_t> rows_;
};

// The reverse of Tally::columns(). Nothing if no tally by some properties has those.
std::optional<Properties> properties_in(const std::vector<std::string>& columns);

}  // namespace jouseki::tally
