// The rows that an exported subset stores, through a window of one chunk's rows.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "export/ending_rows.h"

namespace jouseki::exporting {
namespace {

class StoredRows : public EndingRows {
 public:
  StoredRows(Ending ending, const result::Reader& subset)
      : ending_(std::move(ending)), subset_(subset), window_{.moves = ending_.moves()} {}

  const Ending& ending() const override { return ending_; }
  std::uint64_t size() const override { return subset_.variants(ending_.moves()); }

  std::uint64_t count_before(std::uint64_t row) const override {
    return bisect(size(), [&](std::uint64_t index) {
      return window_at(index).rows[index % result::kChunkRows] < row;
    });
  }

  bool scan(std::uint64_t first, std::uint64_t last, const Visit& visit) const override {
    while (first < last) {
      Batch batch{.moves = ending_.moves()};
      const std::uint64_t end = std::min(last, first + Batch::kRows);
      for (; first < end; ++first) copy(first, batch);
      if (!visit(batch)) return false;
    }
    return true;
  }

  Batch pick(std::span<const std::uint64_t> indexes) const override {
    Batch batch{.moves = ending_.moves()};
    for (const std::uint64_t index : indexes) copy(index, batch);
    return batch;
  }

 private:
  void copy(std::uint64_t index, Batch& batch) const {
    const Batch& window = window_at(index);
    const std::size_t i = index % result::kChunkRows;
    batch.points.insert(batch.points.end(), window.line(i).begin(), window.line(i).end());
    batch.rows.push_back(window.rows[i]);
    if (!window.scores.empty()) batch.scores.push_back(window.scores[i]);
  }

  const Batch& window_at(std::uint64_t index) const {
    const std::uint64_t first = index - index % result::kChunkRows;
    if (first == window_start_) return window_;

    const int moves = ending_.moves();
    window_.rows.resize(std::min(result::kChunkRows, size() - first));
    window_.points.resize(window_.rows.size() * moves);
    subset_.read_rows(moves, first, window_.rows);
    subset_.read_positions(moves, first, window_.points);
    if (subset_.has_scores()) {
      window_.scores.resize(window_.rows.size());
      subset_.read_scores(moves, first, window_.scores);
    }
    if (std::ranges::max(window_.points) >= ending_.board().points() ||
        std::ranges::adjacent_find(window_.rows, std::greater_equal()) != window_.rows.end()) {
      throw Error(fmt::format("{} is damaged: a point is off the board, or rows are out of order",
                              printable(subset_.path().string())));
    }
    window_start_ = first;
    return window_;
  }

  Ending ending_;
  const result::Reader& subset_;
  mutable Batch window_;
  mutable std::optional<std::uint64_t> window_start_;
};

}  // namespace

std::unique_ptr<EndingRows> stored_rows(const Ending& ending, const result::Reader& subset) {
  return std::make_unique<StoredRows>(ending, subset);
}

}  // namespace jouseki::exporting
