#include "result/writer.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "board/key.h"
#include "jouseki/version.h"

namespace jouseki::result {
namespace {

using hdf5::Type;

// For all but positions. A chunk of these fits HDF5's default cache.
constexpr std::uint64_t kTableChunkRows = 1 << 16;
// The disk gets this much at a time while we go on, so that the last sync has little to do.
constexpr std::uint64_t kSyncBytes = 8 << 20;

std::string point_numbering(Board board) {
  return fmt::format(
      "A point is row * {} + column, both from 0, so a1 (bottom left) is 0 and the centre {} is "
      "{}. "
      "A row of /positions is one variant, in the order of play, Black first.",
      board.size(), board.name(board.centre()), board.centre());
}

}  // namespace

Writer::Writer(const std::filesystem::path& path, const Rule& rule,
               std::vector<hdf5::CountRow> counts, std::uint64_t chunk_rows)
    : draft_(path),
      on_disk_(draft_.path(), O_WRONLY | O_CREAT),
      file_(hdf5::File::create(draft_.path(), path)),
      counts_(std::move(counts)),
      chunk_rows_(chunk_rows) {
  const Board board = rule.board();
  set("format_version", kResultFormat);
  set("rule", rule.to_string());
  set("board_size", board.size());
  set("jouseki_version", std::string(version()));
  set("point_numbering", point_numbering(board));

  dataset("/counts", Type::count_row, {counts_.size()}, kTableChunkRows)
      .write(Type::count_row, 0, counts_.size(), counts_.data());
  std::vector<Point> order(board.points());
  for (int cell = 0; cell < board.points(); ++cell) order[cell] = point_of(board, cell);
  dataset("/point_order", Type::uint8, {order.size()}, kTableChunkRows)
      .write(Type::uint8, 0, order.size(), order.data());
}

void Writer::write_prefixes(const Ending& ending, const rows::PrefixTable& table) {
  const int moves = ending.moves();
  const std::uint64_t total = table.prefixes.size();
  const auto depth = static_cast<std::uint64_t>(table.depth);
  for (std::uint64_t first = 0; first < total; first += kTableChunkRows) {
    const auto counts =
        std::span(table.counts).subspan(first, std::min(total - first, kTableChunkRows));
    std::vector<Point> stones;
    for (const Key prefix : std::span(table.prefixes).subspan(first, counts.size())) {
      for (int place = 0; place < table.depth; ++place) {
        stones.push_back(point_of(ending.board(), stone_in(prefix, place)));
      }
    }
    dataset(prefix_stones_name(moves), Type::uint8, {total, depth}, kTableChunkRows)
        .write(Type::uint8, first, counts.size(), stones.data());
    dataset(prefix_counts_name(moves), Type::uint64, {total}, kTableChunkRows)
        .write(Type::uint64, first, counts.size(), counts.data());
  }
}

std::uint64_t Writer::chunk_rows(int moves) const {
  return std::clamp<std::uint64_t>(variants(moves), 1, chunk_rows_);
}

void Writer::write_chunk(int moves, std::uint64_t first_row, int column,
                         std::span<const std::uint8_t> chunk) {
  positions(moves).write_chunk(first_row, column, chunk);
  unsynced_bytes_ += chunk.size();
  if (unsynced_bytes_ < kSyncBytes) return;
  on_disk_.start_sync();
  unsynced_bytes_ = 0;
}

void Writer::write_positions(int moves, std::uint64_t first_row, std::span<const Point> points) {
  positions(moves);
  const std::uint64_t rows = points.size() / moves;
  const std::uint64_t band_rows = chunk_rows(moves);
  std::vector<Bytes> chunks((rows + band_rows - 1) / band_rows * moves);
  tbb::parallel_for(std::size_t{0}, chunks.size(), [&](std::size_t i) {
    const auto column = static_cast<int>(i % moves);
    chunks[i] = pack_column(points.subspan((i - column) * band_rows), moves, column, band_rows);
  });
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    write_chunk(moves, first_row + i / moves * band_rows, static_cast<int>(i % moves), chunks[i]);
  }
}

void Writer::write_rows(int moves, std::uint64_t first_row, std::span<const std::uint64_t> rows) {
  const hdf5::Dataset& stored =
      dataset(rows_name(moves), Type::uint64, {variants(moves)}, kTableChunkRows);
  const std::uint64_t size = std::clamp<std::uint64_t>(variants(moves), 1, kTableChunkRows);
  assert(first_row % size == 0);
  std::vector<Bytes> chunks((rows.size() + size - 1) / size);
  tbb::parallel_for(std::size_t{0}, chunks.size(),
                    [&](std::size_t i) { chunks[i] = pack_numbers(rows.subspan(i * size), size); });
  for (std::size_t i = 0; i < chunks.size(); ++i)
    stored.write_chunk(first_row + i * size, 0, chunks[i]);
}

void Writer::write_scores(int moves, std::uint64_t first_row,
                          std::span<const std::int32_t> scores) {
  dataset(scores_name(moves), Type::int32, {variants(moves)}, kTableChunkRows)
      .write(Type::int32, first_row, scores.size(), scores.data());
}

void Writer::finish() {
  set("text_checksum", text_checksum(file_));
  for (auto& [name, dataset] : datasets_) dataset.close();
  file_.close();
  // Only a descriptor that was open all along is sure to hear of every failed write.
  on_disk_.sync();
  on_disk_.close();
  draft_.publish_durably();
}

const hdf5::Dataset& Writer::dataset(const std::string& name, Type type, const hdf5::Shape& shape,
                                     std::uint64_t chunk_rows) {
  const auto found = datasets_.find(name);
  if (found != datasets_.end()) return found->second;
  return datasets_.emplace(name, file_.add_dataset(name, type, shape, chunk_rows)).first->second;
}

const hdf5::Dataset& Writer::positions(int moves) {
  return dataset(positions_name(moves), Type::uint8, {variants(moves), std::uint64_t(moves)},
                 chunk_rows(moves));
}

}  // namespace jouseki::result
