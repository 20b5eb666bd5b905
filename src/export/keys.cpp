// Exports variants that are given by their keys.
#include <algorithm>
#include <utility>

#include "export/export.h"
#include "rows/row_index.h"

namespace jouseki::exporting {
namespace {

void write_ending(const Ending& ending, std::span<const Key> keys, const KeyList& list,
                  Format format, Writer& writer) {
  const bool numbered = has_rows(format);
  const bool canonical = format == Format::hdf5 || !list.line_of;
  std::vector<std::uint64_t> rows;
  if (numbered) rows = rows::RowIndex(ending).rows_of(keys);
  for (std::size_t first = 0; first < keys.size(); first += Batch::kRows) {
    Batch batch;
    batch.moves = ending.moves();
    for (std::size_t i = first; i < std::min(keys.size(), first + Batch::kRows); ++i) {
      batch.add(canonical ? ending.in_move_order(Position::from_key(keys[i], ending.board()))
                          : list.line_of(keys[i]));
      if (numbered) batch.rows.push_back(rows[i]);
    }
    if (list.scores != nullptr) batch.add_scores(*list.scores, ending.board());
    writer.prepare(batch);
    writer.write(batch);
  }
}

}  // namespace

std::uint64_t export_keys(const Rule& rule, KeyList list, io::OutputFile& file, Format format) {
  std::vector<Key>& keys = list.keys;
  std::ranges::sort(keys, {}, [](Key key) { return std::pair(stones_in(key), key); });
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  Contents contents{rule, list.description, list.scores != nullptr, {}, list.notes};
  if (list.scores != nullptr) contents.add_table(*list.scores);
  for (const Key key : keys) ++contents.variants[stones_in(key)];
  try {
    const auto writer = make_writer(format, contents, file);
    for (const Ending& ending : rule.endings()) {
      const std::span own(std::ranges::lower_bound(keys, ending.moves(), {}, stones_in),
                          contents.variants[ending.moves()]);
      if (!own.empty()) write_ending(ending, own, list, format, *writer);
    }
    writer->finish();
    file.finish();
  } catch (const PipeClosed&) {
    // The reader has all that it wants.
  }
  return keys.size();
}

}  // namespace jouseki::exporting
