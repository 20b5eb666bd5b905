// The table /segments, in which the result file of a split result lists its segments.
//
// The result file has no /positions. HDF5 could join the segments into one dataset, but it would
// give fill values for any that it cannot open, and say nothing.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "jouseki/rule.h"
#include "result/segment.h"

namespace jouseki::result {

// Requires segments in the order of their rows.
void write_segment_table(DraftFile& result, std::span<const SegmentId> segments);

// It may be used from several threads at once.
class SegmentTable {
 public:
  // Throws Error unless the segments have each row that `counts` gives exactly once. Opens none.
  SegmentTable(const std::filesystem::path& path, const hdf5::File& result, const Rule& rule,
               const std::vector<hdf5::CountRow>& counts);

  // The run's, which holds the folder of segments.
  const std::filesystem::path& folder() const { return folder_; }
  const std::vector<SegmentId>& segments() const { return segments_; }
  const SegmentId& holding(int moves, std::uint64_t row) const;
  // Throws DamagedFile. The latest few stay open.
  std::shared_ptr<const Segment> open(const SegmentId& id) const;

 private:
  void await(const std::filesystem::path& segment) const;
  [[noreturn]] void fail(const std::string& how) const;

  std::filesystem::path path_;
  std::filesystem::path folder_;
  std::vector<hdf5::CountRow> counts_;
  std::vector<SegmentId> segments_;
  std::map<std::pair<int, std::uint64_t>, std::size_t> by_start_;  // moves and first row
  mutable std::mutex mutex_;
  mutable std::deque<std::shared_ptr<const Segment>> open_;
  mutable std::optional<std::vector<std::string>> listed_;  // sorted, once a look-up has failed
};

}  // namespace jouseki::result
