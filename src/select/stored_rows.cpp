// The rows that an exported subset stores, read one chunk's rows at a time.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "select/ending_rows.h"

namespace jouseki::select {
namespace {

class StoredRows : public EndingRows {
 public:
  StoredRows(Ending ending, const result::Reader& subset)
      : ending_(std::move(ending)), subset_(subset) {}

  const Ending& ending() const override { return ending_; }
  std::uint64_t size() const override { return subset_.variants(ending_.moves()); }

  std::uint64_t count_before(std::uint64_t row) const override {
    return bisect(size(), [&](std::uint64_t index) {
      return window_at(index).rows[index % result::kChunkRows] < row;
    });
  }

  Indexes piece_from(std::uint64_t index, const std::optional<Reach>&) const override {
    return {index, index - index % result::kChunkRows + result::kChunkRows};
  }

  Batch read(Indexes piece, const std::optional<Reach>&) const override {
    Batch batch{.moves = ending_.moves()};
    batch.rows.resize(piece.last - piece.first);
    batch.points.resize(batch.rows.size() * batch.moves);
    subset_.read_rows(batch.moves, piece.first, batch.rows);
    subset_.read_positions(batch.moves, piece.first, batch.points);
    if (subset_.has_scores()) {
      batch.scores = stored_scores(subset_, batch.moves, piece.first, batch.rows.size());
    }
    if (std::ranges::max(batch.points) >= ending_.board().points() ||
        std::ranges::adjacent_find(batch.rows, std::greater_equal()) != batch.rows.end()) {
      throw Error(fmt::format("{} is damaged: a point is off the board, or rows are out of order",
                              printable(subset_.path().string())));
    }
    return batch;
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
    if (first != window_start_) {
      window_ = read({first, std::min(first + result::kChunkRows, size())}, {});
      window_start_ = first;
    }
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

}  // namespace jouseki::select
