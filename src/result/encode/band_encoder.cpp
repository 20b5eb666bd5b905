#include "result/encode/band_encoder.h"

#include <algorithm>
#include <memory>
#include <optional>

#include "result/encode/columns.h"

namespace jouseki::result {
namespace {

using enumerate::Block, enumerate::Layout;

// Calls visit with the blocks, at most three, that hold the block's rows [first, last).
template <class Visit>
void slice(const Block& block, std::uint64_t first, std::uint64_t last, Visit visit) {
  if (first == 0 && last == block.rows()) return visit(block);
  Block whole{block.stones, {}, block.lasts};  // parents that lie inside with all their children
  const auto flush = [&] {
    if (!whole.parents.empty()) visit(whole);
    whole.parents = {};
  };
  std::uint64_t row = 0;
  block.parents.for_each([&](Cell parent) {
    const Bitboard children = block.children(parent);
    const std::uint64_t start = row;
    row += children.size();
    if (row <= first || start >= last) return;
    if (start >= first && row <= last) {
      whole.parents |= Bitboard::of(parent);
      return;
    }
    flush();
    Block part{block.stones, Bitboard::of(parent), {}};
    std::uint64_t at = start;
    children.for_each([&](Cell child) {
      if (at >= first && at < last) part.lasts |= Bitboard::of(child);
      ++at;
    });
    visit(part);
  });
  flush();
}

class BandEncoder {
 public:
  BandEncoder(const Layout& layout, std::uint64_t chunk_rows)
      : layout_(layout),
        points_(layout),
        chunk_rows_(chunk_rows),
        room_(deflate::Stream::room_for(chunk_rows)),
        scratch_(std::make_unique_for_overwrite<std::uint8_t[]>(room_ * layout.moves())) {
    start_band();
  }

  std::uint64_t rows_left() const { return rows_left_; }

  void add(const Block& block) {
    assert(block.rows() > 0 && block.rows() <= rows_left_);
    const std::uint64_t rows = block.rows();
    for (std::size_t place = 0; place < shared_.size(); ++place) {
      shared_[place].add(layout_.point(block.stones[place]), rows);
    }
    rows_left_ -= rows;
    children_->set_list(block.lasts);
    if (!parents_) return children_->add_whole(1);

    // A parent that stands on one of the last stones has one child fewer. Such parents come
    // together, so a block is a few ranges of parents that are alike.
    const int lasts = block.lasts.size();
    for (Bitboard left = block.parents; !left.empty();) {
      const Cell first = left.first();
      const bool fewer = block.lasts.contains(first);
      const CellRange alike = (fewer ? left & block.lasts : left - block.lasts).range_from(first);
      parents_->add(alike, lasts - (fewer ? 1 : 0));
      if (fewer) {
        children_->add_without_each(alike);
      } else {
        children_->add_whole(alike.size());
      }
      left -= Bitboard::below(alike.last);
    }
  }

  void finish_band(std::vector<Bytes>& chunks) {
    const int moves = layout_.moves();
    const std::size_t band = chunks.size();
    chunks.resize(band + moves);
    for (int place = 0; place < moves; ++place) {
      std::uint8_t* end = place == moves - 1   ? children_->finish(rows_left_)
                          : place == moves - 2 ? parents_->finish(rows_left_)
                                               : shared_[place].finish(rows_left_);
      chunks[band + layout_.column(place)] = seal_chunk({out(place), end});
    }
    start_band();
  }

 private:
  std::uint8_t* out(int place) const { return scratch_.get() + room_ * place; }

  void start_band() {
    const int moves = layout_.moves();
    shared_.clear();
    for (int place = 0; place < moves - 2; ++place) shared_.emplace_back(out(place));
    if (moves > 1) parents_.emplace(points_, out(moves - 2));
    children_.emplace(points_, out(moves - 1));
    rows_left_ = chunk_rows_;
  }

  const Layout& layout_;
  Points points_;
  std::uint64_t chunk_rows_;
  std::size_t room_;
  std::unique_ptr<std::uint8_t[]> scratch_;
  std::vector<SharedColumn> shared_;
  std::optional<ParentColumn> parents_;
  std::optional<ChildColumn> children_;
  std::uint64_t rows_left_ = 0;
};

}  // namespace

std::vector<Bytes> encode_bands(const rows::RowIndex& index, std::uint64_t first,
                                std::uint64_t last, std::uint64_t chunk_rows, Isa isa) {
  assert(first % chunk_rows == 0 && (last % chunk_rows == 0 || last == index.rows()));
  std::vector<Bytes> chunks;
  BandEncoder encoder(index.layout(), chunk_rows);
  // Kernels inline all that they call, so without noinline each call below would get a copy.
  const auto add = [&](const Block& part) __attribute__((noinline)) {
    run_on(isa, [&] { encoder.add(part); });
  };
  run_on(isa, [&] {
    index.for_each_block(first, last, [&](const Block& block, std::uint64_t start) {
      const std::uint64_t end = std::min(last, start + block.rows());
      for (std::uint64_t row = std::max(first, start); row < end;) {
        const std::uint64_t next = std::min(end, row + encoder.rows_left());
        slice(block, row - start, next - start, add);
        if (encoder.rows_left() == 0 || next == last) encoder.finish_band(chunks);
        row = next;
      }
    });
  });
  return chunks;
}

}  // namespace jouseki::result
