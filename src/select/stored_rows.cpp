// The rows that a subset stores.
#include <algorithm>
#include <functional>

#include "select/ending_rows.h"

namespace jouseki::select {
namespace {

using result::kChunkRows;

// A file costs by the chunk, so this reads the values at some ascending indexes in one go for each
// chunk. read(first, values) fills an array from an index on, with `width` values for each.
template <class T, class Read>
void gather(std::span<const std::uint64_t> indexes, std::size_t width, T* out, Read read) {
  std::vector<T> window;
  for (auto index = indexes.begin(); index != indexes.end();) {
    const std::uint64_t first = *index;
    const auto end =
        std::lower_bound(index, indexes.end(), first - first % kChunkRows + kChunkRows);
    window.resize((end[-1] - first + 1) * width);
    read(first, std::span(window));
    for (; index != end; ++index) out = std::copy_n(&window[(*index - first) * width], width, out);
  }
}

class StoredRows : public EndingRows {
 public:
  StoredRows(Ending ending, const result::Reader& subset)
      : ending_(std::move(ending)), subset_(subset) {}

  const Ending& ending() const override { return ending_; }
  std::uint64_t size() const override { return subset_.variants(ending_.moves()); }

  std::uint64_t count_before(std::uint64_t row) const override {
    if (row == 0) return 0;
    // Whole chunks are read, since bisection is right only if their rows are in order.
    const auto chunk = [&](std::uint64_t number) {
      return rows_at(all_in({number * kChunkRows, std::min((number + 1) * kChunkRows, size())}));
    };
    const std::uint64_t chunks = (size() + kChunkRows - 1) / kChunkRows;
    const std::uint64_t number = bisect(chunks, [&](auto i) { return chunk(i).back() < row; });
    if (number == chunks) return size();
    const std::vector<std::uint64_t> rows = chunk(number);
    return number * kChunkRows + (std::ranges::lower_bound(rows, row) - rows.begin());
  }

  void copy(std::uint64_t first, std::span<Point> points) const override {
    subset_.read_positions(ending_.moves(), first, points);
    if (!points.empty() && std::ranges::max(points) >= ending_.board().points()) {
      throw result::DamagedFile(subset_.path(), "is damaged: a point is off the board");
    }
  }

  void copy_each(std::span<const std::uint64_t> indexes, std::span<Point> points) const override {
    gather(indexes, ending_.moves(), points.data(), std::bind_front(&StoredRows::copy, this));
  }

  std::size_t copies_at_once() const override { return kChunkRows; }

  Indexes piece_from(std::uint64_t index, const std::optional<Reach>&) const override {
    return {index, index - index % kChunkRows + kChunkRows};
  }

  Batch read(Indexes piece, const std::optional<Reach>&) const override {
    return pick(all_in(piece));
  }

  Batch pick(std::span<const std::uint64_t> indexes) const override {
    Batch batch = points_at(indexes);
    batch.rows = rows_at(indexes);
    batch.scores = scores_at(&subset_, batch.moves, indexes);
    return batch;
  }

 private:
  std::vector<std::uint64_t> rows_at(std::span<const std::uint64_t> indexes) const {
    std::vector<std::uint64_t> rows(indexes.size());
    gather(indexes, 1, rows.data(), [&](std::uint64_t first, std::span<std::uint64_t> window) {
      subset_.read_rows(ending_.moves(), first, window);
      if (std::ranges::adjacent_find(window, std::greater_equal()) != window.end()) {
        throw result::DamagedFile(subset_.path(), "is damaged: its rows are out of order");
      }
    });
    return rows;
  }

  Ending ending_;
  const result::Reader& subset_;
};

}  // namespace

std::vector<scores::Score> scores_at(const result::Reader* file, int moves,
                                     std::span<const std::uint64_t> indexes) {
  if (file == nullptr || !file->has_scores()) return {};
  std::vector<scores::Score> scores(indexes.size());
  gather(indexes, 1, scores.data(), std::bind_front(&result::Reader::read_scores, file, moves));
  return scores;
}

std::unique_ptr<EndingRows> stored_rows(const Ending& ending, const result::Reader& subset) {
  return std::make_unique<StoredRows>(ending, subset);
}

}  // namespace jouseki::select
