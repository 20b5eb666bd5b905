// Writes a result file in format 1. The file gets its name only when it is complete and on disk.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/file.h"
#include "result/chunk.h"
#include "result/format.h"
#include "rows/prefix_table.h"

namespace jouseki::result {

class Writer {
 public:
  // `counts` has one row for each of the rule's endings: the variants that this file is about.
  Writer(const std::filesystem::path& path, const Rule& rule, std::vector<hdf5::CountRow> counts,
         std::uint64_t chunk_rows = kChunkRows);

  // Root attributes, such as "selection".
  void set(const std::string& name, const std::string& value) { file_.set(name, value); }
  void set(const std::string& name, std::int64_t value) { file_.set(name, value); }

  void write_prefixes(const Ending& ending, const rows::PrefixTable& table);

  // The rows in each chunk of that ending. The last chunk is padded to this size.
  std::uint64_t chunk_rows(int moves) const;

  // Each of these makes its dataset on first use, even if it is given nothing to write. It must be
  // called until all the ending's rows are written.
  void write_chunk(int moves, std::uint64_t first_row, int column,
                   std::span<const std::uint8_t> chunk);
  // These two compress on all threads. Their rows must start a chunk of the usual size, and end one
  // or the ending.
  void write_positions(int moves, std::uint64_t first_row, std::span<const Point> points);
  void write_rows(int moves, std::uint64_t first_row, std::span<const std::uint64_t> rows);
  void write_scores(int moves, std::uint64_t first_row, std::span<const std::int32_t> scores);

  // Where the file is until it is finished.
  const std::filesystem::path& draft_path() const { return draft_.path(); }
  void finish();

 private:
  std::uint64_t variants(int moves) const { return variants_in(counts_, moves); }
  const hdf5::Dataset& dataset(const std::string& name, hdf5::Type type, const hdf5::Shape& shape,
                               std::uint64_t chunk_rows);
  const hdf5::Dataset& positions(int moves);

  Draft draft_;
  File on_disk_;
  hdf5::File file_;
  std::map<std::string, hdf5::Dataset> datasets_;
  std::vector<hdf5::CountRow> counts_;
  std::uint64_t chunk_rows_;
  std::uint64_t unsynced_bytes_ = 0;
};

}  // namespace jouseki::result
