#include "result/writer.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "board/key.h"
#include "jouseki/version.h"
#include "result/description.h"
#include "result/segment_table.h"

namespace jouseki::result {
namespace {

using hdf5::Type;

// For all but positions. A chunk of these fits HDF5's default cache.
constexpr std::uint64_t kTableChunkRows = 1 << 16;

std::string point_numbering(Board board) {
  return fmt::format(
      "A point is row * {} + column, both from 0, so a1 (bottom left) is 0 and the centre {} is "
      "{}. "
      "A row of /positions is one variant, in the order of play, Black first.",
      board.size(), board.name(board.centre()), board.centre());
}

}  // namespace

Writer::Writer(const std::filesystem::path& path, const Rule& rule,
               std::vector<hdf5::CountRow> counts, std::uint64_t chunk_rows, int format)
    : file_(path), counts_(std::move(counts)), chunk_rows_(chunk_rows) {
  const Board board = rule.board();
  set("format_version", format);
  set("rule", rule.to_string());
  set("board_size", board.size());
  set("jouseki_version", std::string(version()));
  set("point_numbering", point_numbering(board));

  table("/counts", Type::count_row, {counts_.size()})
      .write(Type::count_row, 0, counts_.size(), counts_.data());
  std::vector<Point> order(board.points());
  for (int cell = 0; cell < board.points(); ++cell) order[cell] = point_of(board, cell);
  table("/point_order", Type::uint8, {order.size()})
      .write(Type::uint8, 0, order.size(), order.data());
}

void Writer::set(const std::string& name, const std::string& value) {
  assert(!closed_);
  file_.file().set(name, value);
  texts_[name] = value;
}

void Writer::write_prefixes(const Ending& ending, const rows::PrefixTable& found) {
  const int moves = ending.moves();
  const std::uint64_t total = found.prefixes.size();
  const auto depth = static_cast<std::uint64_t>(found.depth);
  for (std::uint64_t first = 0; first < total; first += kTableChunkRows) {
    const auto counts =
        std::span(found.counts).subspan(first, std::min(total - first, kTableChunkRows));
    std::vector<Point> stones;
    for (const Key prefix : std::span(found.prefixes).subspan(first, counts.size())) {
      for (int place = 0; place < found.depth; ++place) {
        stones.push_back(point_of(ending.board(), stone_in(prefix, place)));
      }
    }
    table(prefix_stones_name(moves), Type::uint8, {total, depth})
        .write(Type::uint8, first, counts.size(), stones.data());
    table(prefix_counts_name(moves), Type::uint64, {total})
        .write(Type::uint64, first, counts.size(), counts.data());
  }
}

void Writer::write_tally(const tally::Tally& tally) {
  hdf5::Dataset table = file_.file().add_table(kTallyName, tally.columns(), tally.cells());
  describe(table, kTallyName);
  table.set("checksum", tally_checksum(tally.cells()));
  table.close();
}

void Writer::write_segments(std::span<const SegmentId> segments) {
  write_segment_table(file_, segments);
}

std::uint64_t Writer::chunk_rows(int moves) const {
  return std::clamp<std::uint64_t>(variants(moves), 1, chunk_rows_);
}

void Writer::write_chunk(int moves, std::uint64_t first_row, int column,
                         std::span<const std::uint8_t> chunk) {
  positions(moves).write_chunk(first_row, column, chunk);
  file_.wrote(chunk.size());
}

void Writer::write_bands(int moves, std::uint64_t first_row, std::span<const Bytes> chunks) {
  positions(moves).write_bands(first_row, chunk_rows(moves), chunks);
  for (const Bytes& chunk : chunks) file_.wrote(chunk.size());
}

void Writer::write_positions(int moves, std::uint64_t first_row, std::span<const Point> points) {
  const std::uint64_t rows = points.size() / moves;
  const std::uint64_t band_rows = chunk_rows(moves);
  std::vector<Bytes> chunks((rows + band_rows - 1) / band_rows * moves);
  tbb::parallel_for(std::size_t{0}, chunks.size(), [&](std::size_t i) {
    const auto column = static_cast<int>(i % moves);
    chunks[i] = pack_column(points.subspan((i - column) * band_rows), moves, column, band_rows);
  });
  write_bands(moves, first_row, chunks);
}

void Writer::write_rows(int moves, std::uint64_t first_row, std::span<const std::uint64_t> rows) {
  const hdf5::Dataset& stored = table(rows_name(moves), Type::uint64, {variants(moves)});
  const std::uint64_t size = std::clamp<std::uint64_t>(variants(moves), 1, kTableChunkRows);
  assert(first_row % size == 0);
  std::vector<Bytes> chunks((rows.size() + size - 1) / size);
  tbb::parallel_for(std::size_t{0}, chunks.size(),
                    [&](std::size_t i) { chunks[i] = pack_numbers(rows.subspan(i * size), size); });
  stored.write_bands(first_row, size, chunks);
}

void Writer::write_scores(int moves, std::uint64_t first_row, std::span<const scores::Score> scores,
                          scores::Parts parts) {
  using scores::Score;
  const auto write = [&](const std::string& name, Type type, auto part_of) {
    std::vector<decltype(part_of(Score()))> column(scores.size());
    std::ranges::transform(scores, column.begin(), part_of);
    table(name, type, {variants(moves)}).write(type, first_row, column.size(), column.data());
  };
  write(scores_name(moves), Type::int32, [](const Score& score) { return score.value; });
  if (parts.verdicts) {
    write(verdicts_name(moves), Type::uint8,
          [](const Score& score) { return static_cast<std::uint8_t>(score.is_verdict); });
  }
  if (parts.nodes) {
    write(nodes_name(moves), Type::uint64, [](const Score& score) { return score.effort.nodes; });
  }
  if (parts.milliseconds) {
    write(milliseconds_name(moves), Type::uint64,
          [](const Score& score) { return score.effort.milliseconds; });
  }
}

void Writer::close() {
  if (std::exchange(closed_, true)) return;
  set("text_checksum", text_checksum([&](const char* name) { return texts_[name]; }));
  file_.close();
}

void Writer::finish() {
  close();
  file_.publish();
}

const hdf5::Dataset& Writer::table(const std::string& name, Type type, const hdf5::Shape& shape) {
  return file_.dataset(name, type, shape, std::min(shape[0], kTableChunkRows));
}

const hdf5::Dataset& Writer::positions(int moves) {
  return file_.dataset(positions_name(moves), Type::uint8, {variants(moves), std::uint64_t(moves)},
                       chunk_rows(moves));
}

}  // namespace jouseki::result
