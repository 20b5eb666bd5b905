// The rows of a whole ending, from the walk. A variant's index is its row.
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "export/ending_rows.h"
#include "jouseki/count.h"

namespace jouseki::exporting {
namespace {

// Writes the block's lines. Each is one store of eight bytes, so `out` needs that much to spare.
void write_lines(const enumerate::Block& block, const enumerate::Layout& layout, Point* out) {
  const int moves = layout.moves();
  const int last_column = layout.column(moves - 1);
  Stones stones = block.stones;
  block.parents.for_each([&](Cell parent) {
    if (moves > 1) stones[moves - 2] = parent;
    std::array<Point, kMaxMoves> line{};
    layout.write(stones, line.data());
    block.children(parent).for_each([&](Cell last) {
      std::memcpy(out, line.data(), line.size());
      out[last_column] = layout.point(last);
      out += moves;
    });
  });
}

class WalkedRows : public EndingRows {
 public:
  WalkedRows(Ending ending, std::function<rows::RowIndex()> index, const result::Reader* run)
      : ending_(std::move(ending)),
        size_(count(ending_).variants),
        make_index_(std::move(index)),
        run_(run) {}

  const Ending& ending() const override { return ending_; }
  std::uint64_t size() const override { return size_; }
  std::uint64_t count_before(std::uint64_t row) const override { return row; }

  bool scan(std::uint64_t first, std::uint64_t last, const Visit& visit) const override {
    struct Enough : std::exception {};
    const int moves = ending_.moves();
    const enumerate::Layout layout = index().layout();
    Batch batch{.moves = moves};
    std::uint64_t next = first;  // the row of the batch's first line
    const auto hand_over = [&] {
      batch.rows.resize(batch.size());
      std::iota(batch.rows.begin(), batch.rows.end(), next);
      next += batch.size();
      add_scores(batch);
      if (!visit(batch)) throw Enough();
      batch.points.clear();
    };
    try {
      index().for_each_block(first, last, [&](const enumerate::Block& block, std::uint64_t row) {
        const std::size_t start = batch.points.size();
        batch.points.resize(start + block.rows() * moves + kMaxMoves);
        write_lines(block, layout, &batch.points[start]);
        batch.points.resize(start + std::min(block.rows(), last - row) * moves);
        if (row < first) {
          const auto early = static_cast<std::ptrdiff_t>((first - row) * moves);
          batch.points.erase(batch.points.begin(), batch.points.begin() + early);
        }
        if (batch.points.size() >= Batch::kRows * moves) hand_over();
      });
      if (!batch.points.empty()) hand_over();
    } catch (const Enough&) {
      return false;
    }
    return true;
  }

  Batch pick(std::span<const std::uint64_t> indexes) const override {
    assert(std::ranges::is_sorted(indexes));
    Batch batch{.moves = ending_.moves(), .rows = {indexes.begin(), indexes.end()}};
    for (const Position& line : index().at(indexes)) batch.add(line);
    add_scores(batch);
    return batch;
  }

 private:
  const rows::RowIndex& index() const {
    if (!index_) index_ = make_index_();
    if (index_->rows() != size_) {
      throw Error(fmt::format("the prefix counts of {} add up to {}, but it has {} variants",
                              ending_.to_string(), index_->rows(), size_));
    }
    return *index_;
  }

  // Reads the scores of rows that are close together in one go.
  void add_scores(Batch& batch) const {
    constexpr std::uint64_t kReach = 1 << 16;
    batch.scores.clear();
    if (run_ == nullptr) return;
    for (auto row = batch.rows.begin(); row != batch.rows.end();) {
      const std::uint64_t first = *row;
      const auto end = std::lower_bound(row, batch.rows.end(), first + kReach);
      std::vector<std::int32_t> scores(end[-1] - first + 1);
      run_->read_scores(batch.moves, first, scores);
      for (; row != end; ++row) batch.scores.push_back(scores[*row - first]);
    }
  }

  Ending ending_;
  std::uint64_t size_;
  std::function<rows::RowIndex()> make_index_;
  mutable std::optional<rows::RowIndex> index_;
  const result::Reader* run_;
};

}  // namespace

std::unique_ptr<EndingRows> walked_rows(const Ending& ending, std::function<rows::RowIndex()> index,
                                        const result::Reader* run) {
  return std::make_unique<WalkedRows>(ending, std::move(index), run);
}

}  // namespace jouseki::exporting
