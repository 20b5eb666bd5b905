// Writes a result file or an export. It gets its name only when it is complete and on disk.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "result/chunk.h"
#include "result/draft_file.h"
#include "result/format.h"
#include "result/segment.h"
#include "rows/prefix_table.h"
#include "scores/score.h"
#include "tally/tally.h"

namespace jouseki::result {

class Writer {
 public:
  // `counts` has one row for each of the rule's endings: the variants that this file is about.
  Writer(const std::filesystem::path& path, const Rule& rule, std::vector<hdf5::CountRow> counts,
         std::uint64_t chunk_rows = kChunkRows, int format = kOneFileFormat);

  // Root attributes, such as "selection".
  void set(const std::string& name, const std::string& value);
  void set(const std::string& name, std::int64_t value) { file_.file().set(name, value); }

  void write_prefixes(const Ending& ending, const rows::PrefixTable& found);
  // Requires one that is not empty.
  void write_tally(const tally::Tally& tally);
  // In the split format, in place of any positions.
  void write_segments(std::span<const SegmentId> segments);

  // The rows in each chunk of that ending. The last chunk is padded to this size.
  std::uint64_t chunk_rows(int moves) const;

  // Each of these makes its dataset on first use, even if it is given nothing to write. It must be
  // called until all the ending's rows are written.
  void write_chunk(int moves, std::uint64_t first_row, int column,
                   std::span<const std::uint8_t> chunk);
  // Takes chunks as encode_bands() gives them.
  void write_bands(int moves, std::uint64_t first_row, std::span<const Bytes> chunks);
  // These two compress on all threads. Their rows must start a chunk of the usual size, and end one
  // or the ending.
  void write_positions(int moves, std::uint64_t first_row, std::span<const Point> points);
  void write_rows(int moves, std::uint64_t first_row, std::span<const std::uint64_t> rows);
  // It stores the scores' values and those other parts, which must be the same in every call.
  void write_scores(int moves, std::uint64_t first_row, std::span<const scores::Score> scores,
                    scores::Parts parts);

  // Where the file is until it is finished.
  const std::filesystem::path& draft_path() const { return file_.draft_path(); }
  // Ends the writing, so that the draft can be read before it is finished.
  void close();
  void finish();

 private:
  std::uint64_t variants(int moves) const { return variants_in(counts_, moves); }
  const hdf5::Dataset& table(const std::string& name, hdf5::Type type, const hdf5::Shape& shape);
  const hdf5::Dataset& positions(int moves);

  DraftFile file_;
  std::vector<hdf5::CountRow> counts_;
  std::uint64_t chunk_rows_;
  std::map<std::string, std::string> texts_;
  bool closed_ = false;
};

}  // namespace jouseki::result
