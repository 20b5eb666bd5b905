// Reads a result, whether it is one file or split. It may be used from several threads at once.
//
// Nothing in the file is taken on trust: a dataset of the wrong shape or a failed checksum is an
// Error. Whether the rows are the right ones is for `verify` to say.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/stop.h"
#include "jouseki/error.h"
#include "jouseki/rule.h"
#include "result/chunk.h"
#include "result/format.h"
#include "result/segment_table.h"
#include "scores/score.h"
#include "tally/tally.h"

namespace jouseki::result {

// The cause of an error: the folder has no result, as when its run is unfinished.
struct NoResult {
  std::filesystem::path folder;
};

// The cause of an error: the file is HDF5, but another program's.
struct ForeignFile {};

// Only code that reports or mends damage leaves the segments of a split result unchecked.
enum class Segments { checked, unchecked };

// /prefixes/<k> as it is stored.
struct StoredPrefixes {
  int depth = 0;
  std::vector<Point> stones;  // depth for each prefix
  std::vector<std::uint64_t> counts;
};

// Takes a run's folder or a result file. Throws InputError if it is neither, or not finished.
std::filesystem::path find_result(const std::filesystem::path& run);

class Reader {
 public:
  // Opens what find_result() finds. Throws DamagedFile if a segment that it checks is missing, cut
  // short or another's.
  explicit Reader(const std::filesystem::path& run, Segments segments = Segments::checked);

  const std::filesystem::path& path() const { return path_; }
  const hdf5::File& file() const { return file_; }
  const Rule& rule() const { return rule_; }
  // What an exported subset holds. Nothing for a whole rule.
  const std::optional<std::string>& selection() const { return selection_; }

  // From /counts: in all, or for one ending. 0 if it has no such ending.
  std::uint64_t variants() const;
  std::uint64_t variants(int moves) const { return variants_in(counts_, moves); }

  bool has_positions() const { return split_ || !positions_.empty(); }
  bool has_scores() const;
  scores::Parts score_parts() const;
  // The effort that a run which scored was given. It is unknown for any other file.
  scores::Effort effort_of_run() const;
  // False for an export.
  bool made_by_a_run() const { return file_.integer("tasks").has_value(); }
  // Null unless the result is split.
  const SegmentTable* split() const { return split_.get(); }

  std::vector<Point> point_order() const;
  int prefix_depth(int moves) const { return static_cast<int>(prefixes_shape(moves)[1]); }
  StoredPrefixes prefixes(int moves) const;
  // Nothing unless its run tallied. Throws DamagedFile unless it agrees with the closed forms.
  std::optional<tally::Tally> tally() const;
  // The properties of that tally, or none.
  Properties tallied() const { return tally().value_or(tally::Tally()).by(); }

  // Each fills its buffer from row `first` on. Positions come row after row, and are inflated on
  // all threads; they cost least in long runs.
  void read_positions(int moves, std::uint64_t first, std::span<Point> points) const;
  void read_rows(int moves, std::uint64_t first, std::span<std::uint64_t> rows) const;
  // A row with no score gets the value kNoScore.
  void read_scores(int moves, std::uint64_t first, std::span<scores::Score> scores) const;

  // The rows in a chunk, if positions are stored as we store them. Other tools may have repacked
  // the file, and then only read_positions() can read it.
  std::optional<std::uint64_t> chunk_rows(int moves) const;
  // The chunk of a column that starts at that row.
  Bytes read_chunk(int moves, std::uint64_t first, int column) const;
  // The error for that chunk when it fails its checksum.
  Error damaged_chunk(int moves, std::uint64_t first, int column) const;

  // Reads every dataset of this file, but no segment. Throws Error if a checksum fails.
  void check_data(const StopFlag& stop = kNeverStop) const;
  // Nothing can say whether a score is right, but this tests the checksums of an ending's scores.
  void check_scores(int moves, const StopFlag& stop) const;

 private:
  struct Positions {
    hdf5::Dataset dataset;
    std::optional<std::uint64_t> chunk_rows;
  };

  Error damaged(const std::string& how) const;
  Rule read_rule() const;
  std::vector<hdf5::CountRow> read_counts() const;
  void open_positions();
  void check_positions(int moves, const StopFlag& stop) const;
  hdf5::Shape prefixes_shape(int moves) const;
  hdf5::Dataset dataset(const std::string& name, hdf5::Type type, const hdf5::Shape& shape) const;
  const Positions& positions(int moves) const;

  std::filesystem::path path_;
  hdf5::File file_;
  Rule rule_;
  std::optional<std::string> selection_;
  std::vector<hdf5::CountRow> counts_;
  std::map<int, Positions> positions_;  // unless it is split
  std::unique_ptr<SegmentTable> split_;
};

}  // namespace jouseki::result
