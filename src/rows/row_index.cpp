#include "rows/row_index.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "enumerate/prefixes.h"
#include "jouseki/error.h"

namespace jouseki::rows {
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

// The reverse: how many of the block's variants come before this one, if the block has it.
std::optional<std::uint64_t> index_in(const Block& block, int moves, Key key) {
  const int shared = std::max(0, moves - 2);
  const Cell parent = moves > 1 ? stone_in(key, moves - 2) : kNoCell;
  if (!block.parents.contains(parent) || pack(block.stones, shared) != prefix_of_key(key, shared)) {
    return {};
  }
  const Block earlier{block.stones, block.parents & Bitboard::below(parent), block.lasts};
  const Bitboard elder = block.children(parent) & Bitboard::below(stone_in(key, moves - 1));
  return earlier.rows() + elder.size();
}

// Calls visit(first, end), on all threads, for each run of numbers below `size` with one value of
// group(number).
template <class Group, class Visit>
void for_each_group(std::size_t size, Group group, Visit visit) {
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < size; ++i) {
    if (i == 0 || group(i) != group(i - 1)) starts.push_back(i);
  }
  starts.push_back(size);
  tbb::parallel_for(std::size_t{1}, starts.size(),
                    [&](std::size_t n) { visit(starts[n - 1], starts[n]); });
}

}  // namespace

RowIndex::RowIndex(const Ending& ending, const StopFlag& stop)
    : RowIndex(ending,
               enumerate::list_prefixes(
                   ending, enumerate::deepest_within(ending, enumerate::kUsualPrefixes)),
               stop) {}

RowIndex::RowIndex(const Ending& ending, const std::vector<Key>& prefixes, const StopFlag& stop)
    : RowIndex(ending, prefixes, enumerate::count_under(ending, prefixes, stop)) {}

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
  assert(depth <= this->depth());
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
  assert(std::ranges::is_sorted(rows) && (rows.empty() || rows.back() < this->rows()));
  const auto prefix_at = [&](std::size_t i) { return prefix_of(rows[i]); };
  std::vector<Position> positions(rows.size());
  for_each_group(rows.size(), prefix_at, [&](std::size_t i, std::size_t end) {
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
  return rows_of({&key, 1}).front();
}

std::vector<std::uint64_t> RowIndex::rows_of(std::span<const Key> keys) const {
  assert(std::ranges::is_sorted(keys));
  const auto prefix_at = [&](std::size_t i) { return prefix_of_key(keys[i], depth()); };
  std::vector<std::uint64_t> rows(keys.size());
  for_each_group(keys.size(), prefix_at, [&](std::size_t i, std::size_t end) {
    const auto found = std::ranges::lower_bound(prefixes_, prefix_at(i));
    if (found != prefixes_.end() && *found == prefix_at(i)) {
      std::uint64_t first = first_row(found - prefixes_.begin());
      enumerate::walk(limits_, Node::of(*found), [&](const Block& block) {
        for (; i < end; ++i) {
          const auto index = index_in(block, limits_.moves, keys[i]);
          if (!index) break;
          rows[i] = first + *index;
        }
        first += block.rows();
        return i < end;
      });
    }
    if (i < end) {
      throw Error("the prefix counts are damaged: they leave out " +
                  Position::from_key(keys[i], ending_.board()).to_string());
    }
  });
  return rows;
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

}  // namespace jouseki::rows
