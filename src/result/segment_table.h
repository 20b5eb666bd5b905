// What the result file of a split result says of its segments: the table /segments, and virtual
// datasets over them for other programs.
//
// jouseki never reads through a virtual dataset, as HDF5 gives fill values for a source that is
// missing or cut short, and says nothing.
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

// HDF5 keeps every source of a virtual dataset open, and the usual limit on open files is 1,024.
inline constexpr std::size_t kMaxVirtualSegments = 512;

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

  // Throws Error unless the virtual datasets are as they were written.
  void check_virtual_datasets(const hdf5::File& result) const;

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
