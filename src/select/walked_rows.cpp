// The rows of a whole ending, from the walk. A variant's index is its row.
#include <algorithm>

#include "rows/row_index.h"
#include "select/ending_rows.h"

namespace jouseki::select {
namespace {

// Few of these rows are in reach, and the others cost next to nothing.
constexpr std::uint64_t kSearchRows = 4 * Batch::kRows;

class WalkedRows : public EndingRows {
 public:
  WalkedRows(const Ending& ending, const result::Reader* run) : index_(ending), run_(run) {}

  const Ending& ending() const override { return index_.ending(); }
  std::uint64_t size() const override { return index_.rows(); }
  std::uint64_t count_before(std::uint64_t row) const override { return row; }

  void copy(std::uint64_t first, std::span<Point> points) const override {
    index_.read(first, points);
  }

  void copy_each(std::span<const std::uint64_t> indexes, std::span<Point> points) const override {
    assert(std::ranges::is_sorted(indexes));
    auto out = points.begin();
    for (const Position& line : index_.at(indexes)) out = std::ranges::copy(line.moves(), out).out;
  }

  Indexes piece_from(std::uint64_t index, const std::optional<Reach>& reach) const override {
    if (!reach) return {index, index + Batch::kRows};
    const std::uint64_t first = skip(index, *reach);
    return {first, first + kSearchRows};
  }

  Batch read(Indexes piece, const std::optional<Reach>& reach) const override {
    Batch batch{.moves = ending().moves()};
    if (reach) {
      const auto add = [&](const rows::Block& block, std::uint64_t row) {
        add_in_reach(block, row, piece, *reach, batch);
      };
      run_on(best_isa(), [&] { index_.for_each_block(piece.first, piece.last, add); });
      batch.indexes = batch.rows;
    } else {
      batch.rows = all_in(piece);
      batch.points.resize(batch.rows.size() * batch.moves);
      copy(piece.first, batch.points);
    }
    batch.scores = scores_at(run_, batch.moves, batch.rows);
    return batch;
  }

  Batch pick(std::span<const std::uint64_t> indexes) const override {
    Batch batch = points_at(indexes);
    batch.rows.assign(indexes.begin(), indexes.end());
    batch.scores = scores_at(run_, batch.moves, batch.rows);
    return batch;
  }

 private:
  // Returns the first row from this one on that may be in reach. If a prefix of the row's variant
  // is out of reach, so is every row under that prefix, and the closed form steps over all of them.
  std::uint64_t skip(std::uint64_t row, const Reach& reach) const {
    const Key key = index_.at(row).key();
    for (int place = 0; place < ending().moves(); ++place) {
      const Cell cell = stone_in(key, place);
      const Bitboard ahead = reach.cells_at(place, unpack(key)) - Bitboard::below(cell);
      if (ahead.contains(cell)) continue;
      return index_.rows_before(prefix_of(key, place), ahead.empty() ? kCells : ahead.first());
    }
    return row;
  }

  // The block starts at `row`.
  void add_in_reach(const rows::Block& block, std::uint64_t row, Indexes piece, const Reach& reach,
                    Batch& batch) const {
    const int moves = batch.moves;
    Stones stones = block.stones;
    (block.parents & reach.cells_at(moves - 2, stones)).for_each([&](Cell parent) {
      stones[moves - 2] = parent;
      (block.children(parent) & reach.cells_at(moves - 1, stones)).for_each([&](Cell child) {
        const std::uint64_t own = row + block.rows_before(parent, child);
        if (own < piece.first || own >= piece.last) return;
        stones[moves - 1] = child;
        batch.rows.push_back(own);
        batch.points.resize(batch.points.size() + moves);
        index_.layout().write(stones, &batch.points[batch.points.size() - moves]);
      });
    });
  }

  rows::RowIndex index_;
  const result::Reader* run_;
};

}  // namespace

std::unique_ptr<EndingRows> walked_rows(const Ending& ending, const result::Reader* run) {
  return std::make_unique<WalkedRows>(ending, run);
}

}  // namespace jouseki::select
