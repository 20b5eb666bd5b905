// Reads the scores of a run or an HDF5 export.
#include <fmt/format.h>

#include <algorithm>

#include "board/bitboard.h"
#include "result/origin.h"
#include "score_files/layer.h"

namespace jouseki::score_files {
namespace {

// Nothing if the line has a point off the board, or one twice.
std::optional<Key> key_of_line(Board board, std::span<const Point> line) {
  Stones stones{};
  Bitboard taken;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] >= board.points()) return {};
    stones[i] = cell_of(board, line[i]);
    if (taken.contains(stones[i])) return {};
    taken |= Bitboard::of(stones[i]);
  }
  return key_of(stones, static_cast<int>(line.size()));
}

// Those of one chunk's rows that have a score.
std::vector<scores::Entry> entries_from(const result::Reader& file, int moves,
                                        std::uint64_t first) {
  std::vector<Score> scores(std::min(result::kChunkRows, file.variants(moves) - first));
  std::vector<Point> points(scores.size() * moves);
  file.read_positions(moves, first, points);
  file.read_scores(moves, first, scores);
  std::vector<scores::Entry> entries;
  entries.reserve(scores.size());
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const auto key = key_of_line(file.rule().board(), std::span(points).subspan(i * moves, moves));
    if (!key) {
      throw result::DamagedFile(file.path(), fmt::format("is damaged: row {} of {} is no position",
                                                         first + i, result::positions_name(moves)));
    }
    if (scores[i].value != result::kNoScore) entries.push_back({*key, scores[i]});
  }
  return entries;
}

Table table_of(const result::Reader& file) {
  Table table;
  // An export may score only a few of its variants, so a huge one gets no room in advance.
  constexpr std::uint64_t kMaxReserved = 1 << 24;
  table.reserve(std::min(file.variants(), kMaxReserved));
  std::uint64_t scored = 0;
  for (const Ending& ending : file.rule().endings()) {
    const int moves = ending.moves();
    for (std::uint64_t first = 0; first < file.variants(moves); first += result::kChunkRows) {
      const std::vector<scores::Entry> entries = entries_from(file, moves, first);
      table.set(entries);
      scored += entries.size();
    }
  }
  if (table.size() != scored) {
    throw result::DamagedFile(file.path(), "is damaged: it has a variant twice");
  }
  return table;
}

}  // namespace

Table read_result(const LayerContext& context, const std::filesystem::path& path) {
  try {
    const result::Reader file(path);
    check_board(context, file.rule().board().size());
    Table table = file.has_scores() ? table_of(file) : Table();
    if (table.size() == 0) {
      throw InputError(fmt::format("{} has no scores: it has only {}", context.input.name(),
                                   file.has_positions() ? "positions" : "counts"));
    }
    table.set_origin(result::origin_of(file));
    return table;
  } catch (const InputError&) {
    throw;
  } catch (const Error& damage) {
    throw InputError(damage.what());
  }
}

}  // namespace jouseki::score_files
