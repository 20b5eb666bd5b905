#include "enumerate/row_index.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "enumerate/prefixes.h"
#include "jouseki/error.h"

namespace jouseki {
namespace {

Key prefix_of_key(Key key, int depth) { return key | ~Key{0} >> (8 * depth); }

// The block's n-th variant, from 0.
Stones row_in(const Block& block, int moves, std::uint64_t n) {
  Stones row = block.stones;
  for (Bitboard parents = block.parents;; parents -= Bitboard::of(parents.first())) {
    Bitboard children = block.children(parents.first());
    if (n >= static_cast<std::uint64_t>(children.size())) {
      n -= children.size();
      continue;
    }
    for (; n > 0; --n) children -= Bitboard::of(children.first());
    if (moves > 1) row[moves - 2] = parents.first();
    row[moves - 1] = children.first();
    return row;
  }
}

}  // namespace

RowIndex::RowIndex(const Ending& ending, const StopFlag& stop)
    : RowIndex(ending, list_prefixes(ending, deepest_within(ending, kUsualPrefixes)), stop) {}

RowIndex::RowIndex(const Ending& ending, const std::vector<Key>& prefixes, const StopFlag& stop)
    : RowIndex(ending, prefixes, count_under(ending, prefixes, stop)) {}

RowIndex::RowIndex(const Ending& ending, std::span<const Key> prefixes,
                   std::span<const std::uint64_t> counts)
    : ending_(ending), limits_(ending), layout_(ending), first_rows_{0} {
  prefixes_.reserve(prefixes.size());
  first_rows_.reserve(prefixes.size() + 1);
  for (std::size_t i = 0; i < prefixes.size(); ++i) {
    if (counts[i] == 0) continue;
    prefixes_.push_back(prefixes[i]);
    first_rows_.push_back(first_rows_.back() + counts[i]);
  }
  if (prefixes_.empty()) throw Error("no prefix of " + ending.to_string() + " has a variant");
}

RowIndex RowIndex::coarsened(int depth) const {
  std::vector<Key> prefixes;
  std::vector<std::uint64_t> counts;
  for (std::size_t i = 0; i < prefixes_.size(); ++i) {
    const Key prefix = prefix_of_key(prefixes_[i], depth);
    if (prefixes.empty() || prefixes.back() != prefix) {
      prefixes.push_back(prefix);
      counts.push_back(0);
    }
    counts.back() += count(i);
  }
  return {ending_, prefixes, counts};
}

std::vector<Position> RowIndex::at(std::span<const std::uint64_t> rows) const {
  std::vector<std::size_t> starts;  // of each group of rows under one prefix
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i == 0 || prefix_of(rows[i]) != prefix_of(rows[i - 1])) starts.push_back(i);
  }
  starts.push_back(rows.size());

  std::vector<Position> positions(rows.size());
  tbb::parallel_for(std::size_t{1}, starts.size(), [&](std::size_t group) {
    std::size_t i = starts[group - 1];
    const std::size_t end = starts[group];
    run_on(best_isa(), [&] {
      for_each_block(rows[i], rows[end - 1] + 1, [&](const Block& block, std::uint64_t first) {
        for (; i < end && rows[i] < first + block.rows(); ++i) {
          positions[i] = layout_.position(row_in(block, limits_.moves, rows[i] - first));
        }
      });
    });
  });
  return positions;
}

std::optional<std::uint64_t> RowIndex::row_of(const Position& position) const {
  if (!ending_.contains(position)) return {};
  const Key key = position.key();
  const auto found = std::ranges::lower_bound(prefixes_, prefix_of_key(key, depth()));
  if (found == prefixes_.end() || *found != prefix_of_key(key, depth())) {
    throw Error("the prefix counts are damaged: they leave out " + position.to_string());
  }
  const int shared = std::max(0, limits_.moves - 2);
  std::uint64_t row = first_row(found - prefixes_.begin());
  walk(limits_, Node::of(*found), [&](const Block& block) {
    const auto order = pack(block.stones, shared) <=> prefix_of_key(key, shared);
    if (std::is_lt(order)) row += block.rows();
    if (std::is_eq(order)) {
      block.for_each_row(limits_.moves, [&](const Stones& stones) {
        if (pack(stones, limits_.moves) < key) ++row;
      });
    }
    return std::is_lteq(order);
  });
  return row;
}

void RowIndex::read(std::uint64_t first, std::span<Point> points) const {
  const int moves = limits_.moves;
  const std::uint64_t last = first + points.size() / moves;
  for_each_block(first, last, [&](const Block& block, std::uint64_t row) {
    block.for_each_row(moves, [&](const Stones& stones) {
      if (row >= first && row < last) layout_.write(stones, &points[(row - first) * moves]);
      ++row;
    });
  });
}

std::size_t RowIndex::prefix_of(std::uint64_t row) const {
  return std::ranges::upper_bound(first_rows_, row) - first_rows_.begin() - 1;
}

void RowIndex::fail_count(std::size_t prefix) const {
  throw Error(fmt::format("the prefix counts are damaged: the walk does not find {} under '{}'",
                          count(prefix),
                          Position::from_key(prefixes_[prefix], ending_.board()).to_string()));
}

}  // namespace jouseki
