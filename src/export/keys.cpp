// Exports variants that are given by their keys.
#include <algorithm>
#include <utility>

#include "export/export.h"
#include "rows/row_index.h"

namespace jouseki::exporting {
namespace {

void write_ending(const Ending& ending, std::span<const Key> keys, bool numbered,
                  const ratings::Ratings* ratings, Writer& writer) {
  std::vector<std::uint64_t> rows;
  if (numbered) rows = rows::RowIndex(ending).rows_of(keys);
  for (std::size_t first = 0; first < keys.size(); first += Batch::kRows) {
    Batch batch;
    batch.moves = ending.moves();
    for (std::size_t i = first; i < std::min(keys.size(), first + Batch::kRows); ++i) {
      batch.add(ending.in_move_order(Position::from_key(keys[i], ending.board())));
      if (numbered) batch.rows.push_back(rows[i]);
    }
    if (ratings != nullptr) batch.add_scores(*ratings, ending.board());
    writer.prepare(batch);
    writer.write(batch);
  }
}

}  // namespace

std::uint64_t export_keys(const Rule& rule, std::vector<Key> keys, const std::string& description,
                          io::OutputFile& file, Format format, const ratings::Ratings* ratings) {
  std::ranges::sort(keys, {}, [](Key key) { return std::pair(stones_in(key), key); });
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  Contents contents{rule, description, ratings != nullptr};
  for (const Key key : keys) ++contents.variants[stones_in(key)];
  try {
    const auto writer = make_writer(format, contents, file);
    for (const Ending& ending : rule.endings()) {
      const std::span own(std::ranges::lower_bound(keys, ending.moves(), {}, stones_in),
                          contents.variants[ending.moves()]);
      if (!own.empty()) write_ending(ending, own, has_rows(format), ratings, *writer);
    }
    writer->finish();
    file.finish();
  } catch (const PipeClosed&) {
    // The reader has all that it wants.
  }
  return keys.size();
}

}  // namespace jouseki::exporting
