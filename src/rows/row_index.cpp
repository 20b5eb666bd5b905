#include "rows/row_index.h"

#include <fmt/format.h>
#include <tbb/blocked_range.h>
#include <tbb/concurrent_unordered_map.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cstring>

#include "jouseki/count.h"
#include "jouseki/error.h"

namespace jouseki::rows {
namespace {

using Numbers = std::span<const std::uint64_t>;
using Range = tbb::blocked_range<std::size_t>;

// The fewest look-ups that are worth a thread: about a millisecond's.
constexpr std::size_t kGrain = 256;

}  // namespace

// The counts under prefixes of at most one stone. There are a few thousand, every search asks for
// them, and each costs as much as the rest of a search.
class RowIndex::Memo : public tbb::concurrent_unordered_map<Key, std::uint64_t> {};

RowIndex::RowIndex(const Ending& ending, int depth, ClosedForm closed_form)
    : ending_(ending),
      limits_(ending),
      layout_(ending),
      depth_(depth),
      rows_(count(ending).variants),
      closed_form_(closed_form),
      memo_(std::make_shared<Memo>()) {
  assert(depth >= 0 && depth < ending.moves());
}

std::uint64_t RowIndex::variants_under(Key prefix, int from) const {
  if (stones_in(prefix) > 1) return closed_form_(limits_, prefix, from, best_isa());
  const Key key = __builtin_bswap64(extended(prefix, from));  // The map hashes by the low bits.
  if (const auto found = memo_->find(key); found != memo_->end()) return found->second;
  return memo_->emplace(key, closed_form_(limits_, prefix, from, best_isa())).first->second;
}

// Calls visit(subtree, its share of `rows`) for each subtree of `depth` stones that has some.
template <class Visit>
void RowIndex::descend(const Subtree& tree, int depth, Numbers rows, const Visit& visit) const {
  const int place = stones_in(tree.prefix);
  if (place == depth) return visit(tree, rows);

  // The variants that go on with a cell in [low, high) are the rows [first, last).
  const auto bisect = [&](const auto& self, int low, int high, std::uint64_t first,
                          std::uint64_t last, Numbers some) -> void {
    if (some.empty()) return;
    if (high - low == 1)
      return descend({extended(tree.prefix, low), first, last}, depth, some, visit);
    const int middle = (low + high) / 2;
    const std::uint64_t row = tree.last - variants_under(tree.prefix, middle);
    confirm(first <= row && row <= last, tree.prefix);
    const auto before = std::ranges::lower_bound(some, row) - some.begin();
    self(self, low, middle, first, row, some.first(before));
    self(self, middle, high, row, last, some.subspan(before));
  };
  const int low = place < 2 ? 0 : stone_in(tree.prefix, place - 2) + 1;
  confirm(low < limits_.cells[place], tree.prefix);
  bisect(bisect, low, limits_.cells[place], tree.first, tree.last, rows);
}

// Finds some rows among the blocks of a node.
void RowIndex::pick(const Subtree& node, Numbers rows, Position* variants) const {
  const int moves = limits_.moves;
  std::uint64_t row = node.first;
  const auto wanted_before = [&](std::uint64_t end) { return !rows.empty() && rows.front() < end; };
  const auto pick_from = [&](const Block& block) {
    Stones stones = block.stones;
    std::uint64_t first = row;
    row += block.rows();
    for (Bitboard parents = block.parents; wanted_before(row);) {
      const Cell parent = parents.take_first();
      const Bitboard children = block.children(parent);
      if (moves > 1) stones[moves - 2] = parent;
      for (; wanted_before(first + children.size()); rows = rows.subspan(1)) {
        stones[moves - 1] = children.nth(static_cast<int>(rows.front() - first));
        *variants++ = layout_.position(stones);
      }
      first += children.size();
    }
    return true;
  };
  const std::optional<Node> start = Node::if_canonical(unpack(node.prefix));
  if (start) run_on(best_isa(), [&] { enumerate::walk_blocks(limits_, *start, pick_from); });
  confirm(row == node.last, node.prefix);
}

std::vector<Position> RowIndex::at(Numbers rows) const {
  assert(std::ranges::is_sorted(rows) && (rows.empty() || rows.back() < rows_));
  std::vector<Position> variants(rows.size());
  const auto find = [&](const Range& range) {
    descend(whole(), std::max(0, limits_.moves - 2), rows.subspan(range.begin(), range.size()),
            [&](const Subtree& node, Numbers some) {
              pick(node, some, variants.data() + (some.data() - rows.data()));
            });
  };
  const Range all(0, rows.size(), kGrain);
  if (all.is_divisible()) {
    tbb::parallel_for(all, find);
  } else {
    find(all);
  }
  return variants;
}

std::optional<std::uint64_t> RowIndex::row_of(const Position& position) const {
  if (!ending_.contains(position)) return {};
  const Key key = position.key();
  const int last = limits_.moves - 1;
  const std::uint64_t row = rows_before(prefix_of(key, last), stone_in(key, last));
  confirm(row < rows_ && at(row).key() == key, key);
  return row;
}

std::vector<std::uint64_t> RowIndex::rows_of(std::span<const Key> keys) const {
  std::vector<std::uint64_t> rows(keys.size());
  tbb::parallel_for(Range(0, keys.size(), kGrain), [&](const Range& range) {
    // The row after the last under each prefix of the key. The next key shares the first few.
    std::array<std::uint64_t, kMaxMoves + 1> ends = {rows_};
    Key previous = kEmptyKey;
    for (std::size_t i = range.begin(); i < range.end(); previous = keys[i++]) {
      const Key key = keys[i];
      for (int place = std::countl_zero(key ^ previous) / 8; place < limits_.moves; ++place) {
        ends[place + 1] =
            ends[place] - variants_under(prefix_of(key, place), stone_in(key, place) + 1);
      }
      rows[i] = ends[limits_.moves] - 1;
    }
  });
  return rows;
}

std::uint64_t RowIndex::rows_before(Key prefix, int from) const {
  std::uint64_t later = variants_under(prefix, from);
  for (int place = 0; place < stones_in(prefix); ++place) {
    later += variants_under(prefix_of(prefix, place), stone_in(prefix, place) + 1);
  }
  return rows_ - later;
}

void RowIndex::read(std::uint64_t first, std::span<Point> points) const {
  const int moves = limits_.moves;
  const std::uint64_t last = first + points.size() / moves;
  // Each row is one store of eight bytes, except near the ends of the range.
  const auto write = [&](const Block& block, std::uint64_t row) {
    const int last_column = layout_.column(moves - 1);
    Stones stones = block.stones;
    block.parents.for_each([&](Cell parent) {
      const Bitboard children = block.children(parent);
      if (moves > 1) stones[moves - 2] = parent;
      std::array<Point, kMaxMoves> line{};
      layout_.write(stones, line.data());
      if (row >= first && row + children.size() + kMaxMoves <= last) {
        Point* out = &points[(row - first) * moves];
        children.for_each([&](Cell child) {
          std::memcpy(out, line.data(), line.size());
          out[last_column] = layout_.point(child);
          out += moves;
        });
      } else if (row + children.size() > first && row < last) {
        std::uint64_t at = row;
        children.for_each([&](Cell child) {
          line[last_column] = layout_.point(child);
          if (at >= first && at < last) std::memcpy(&points[(at - first) * moves], &line, moves);
          ++at;
        });
      }
      row += children.size();
    });
  };
  run_on(best_isa(), [&] { for_each_block(first, last, write); });
}

void RowIndex::confirm(bool agree, Key prefix) const {
  if (agree) return;
  throw Error(fmt::format(
      "the walk and the closed form disagree about the variants of {} under '{}'. This is a fault "
      "of jouseki or of the hardware",
      ending_.to_string(), Position::from_key(prefix, ending_.board()).to_string()));
}

RowIndex::Audit::Audit(const RowIndex& index, std::uint64_t first, std::uint64_t last)
    : index_(index), start_(locate(first)), prefix_(start_.prefix) {
  if (last < index.rows()) goal_ = locate(last);
}

RowIndex::Audit::Location RowIndex::Audit::locate(std::uint64_t row) const {
  const auto find = [&](const Subtree& tree, int depth) {
    Subtree found{};
    index_.descend(tree, depth, {&row, 1}, [&](const Subtree& below, Numbers) { found = below; });
    return found;
  };
  const Subtree prefix = find(index_.whole(), index_.depth_);
  return {prefix, find(prefix, std::max(index_.depth_, index_.limits_.moves - 2))};
}

bool RowIndex::Audit::enter(Key node, std::uint64_t row) {
  if (const Key prefix = prefix_of(node, index_.depth_); prefix != prefix_.prefix) {
    index_.confirm(row == prefix_.last, prefix_.prefix);
    prefix_ = {prefix, row, row + index_.variants_under(prefix, 0)};
  }
  if (!goal_ || node < goal_->node.prefix) return true;
  index_.confirm(node == goal_->node.prefix && row == goal_->node.first && prefix_ == goal_->prefix,
                 prefix_.prefix);
  return false;
}

void RowIndex::Audit::end(std::uint64_t row) const {
  index_.confirm(!goal_ && row == prefix_.last && row == index_.rows(), prefix_.prefix);
}

}  // namespace jouseki::rows
