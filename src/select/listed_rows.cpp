// The rows of some variants that are given by their keys. Nothing is walked.
#include <algorithm>
#include <iterator>

#include "rows/row_index.h"
#include "select/ending_rows.h"

namespace jouseki::select {
namespace {

class ListedRows : public EndingRows {
 public:
  ListedRows(const Ending& ending, std::span<const Key> keys, const result::Reader* run)
      : index_(ending), run_(run) {
    const rules::Limits limits(ending);
    std::ranges::copy_if(keys, std::back_inserter(keys_),
                         [&](Key key) { return limits.admit(key); });
    rows_ = index_.rows_of(keys_);
  }

  const Ending& ending() const override { return index_.ending(); }
  std::uint64_t size() const override { return keys_.size(); }
  std::uint64_t count_before(std::uint64_t row) const override {
    return std::ranges::lower_bound(rows_, row) - rows_.begin();
  }

  Indexes piece_from(std::uint64_t index, const std::optional<Reach>&) const override {
    return {index, index + Batch::kRows};
  }

  void copy(std::uint64_t first, std::span<Point> points) const override {
    copy_each(all_in({first, first + points.size() / ending().moves()}), points);
  }

  void copy_each(std::span<const std::uint64_t> indexes, std::span<Point> points) const override {
    for (std::size_t i = 0; i < indexes.size(); ++i) {
      index_.layout().write(unpack(keys_[indexes[i]]), &points[i * ending().moves()]);
    }
  }

  Batch read(Indexes piece, const std::optional<Reach>&) const override {
    return pick(all_in(piece));
  }

  Batch pick(std::span<const std::uint64_t> indexes) const override {
    Batch batch = points_at(indexes);
    for (const std::uint64_t index : indexes) batch.rows.push_back(rows_[index]);
    batch.scores = scores_at(run_, batch.moves, batch.rows);
    return batch;
  }

 private:
  rows::RowIndex index_;
  const result::Reader* run_;
  std::vector<Key> keys_;
  std::vector<std::uint64_t> rows_;
};

}  // namespace

std::unique_ptr<EndingRows> listed_rows(const Ending& ending, std::span<const Key> keys,
                                        const result::Reader* run) {
  return std::make_unique<ListedRows>(ending, keys, run);
}

}  // namespace jouseki::select
