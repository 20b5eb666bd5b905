#include "result/segment_table.h"

#include <algorithm>
#include <cassert>
#include <cstring>

#include "base/folder.h"
#include "result/chunk.h"
#include "result/format.h"

namespace jouseki::result {
namespace {

namespace fs = std::filesystem;
using hdf5::Type;

constexpr std::uint64_t kMaxRows = 1 << 21;  // of the table
constexpr std::size_t kMaxOpen = 16;

// A link to a result file leads to its segments too. The exception is a run whose own result file
// has been moved away and linked back, as tools that track large files do.
fs::path folder_of(const fs::path& result) {
  fs::path here = result.has_parent_path() ? result.parent_path() : ".";
  if (!is_symlink(result)) return here;
  const fs::path there = canonical(result).parent_path();
  const bool linked_back = result.filename() == kResultName && !is_there(there / kSegmentsName) &&
                           !is_there(there / kPlanName);
  return linked_back ? here : there;
}

}  // namespace

void write_segment_table(DraftFile& result, std::span<const SegmentId> segments) {
  std::vector<hdf5::SegmentRow> rows;
  std::uint64_t chunk_rows = 0;
  for (const SegmentId& segment : segments) {
    const std::string name = kSegmentsName / segment.path.filename();
    for (const Extent& extent : segment.extents) {
      rows.push_back({{}, std::uint64_t(extent.moves), extent.first_row, extent.rows});
      assert(name.size() < rows.back().file.size());
      std::ranges::copy(name, rows.back().file.begin());
      chunk_rows = std::max(chunk_rows, extent.chunk_rows);
    }
  }
  const hdf5::File& file = result.file();
  file.set("fingerprint", static_cast<std::int64_t>(segments.front().fingerprint));
  file.set("chunk_rows", static_cast<std::int64_t>(chunk_rows));
  result
      .dataset("/segments", Type::segment_row, {rows.size()},
               std::min<std::uint64_t>(rows.size(), 4096))
      .write(Type::segment_row, 0, rows.size(), rows.data());
}

SegmentTable::SegmentTable(const fs::path& path, const hdf5::File& result, const Rule& rule,
                           const std::vector<hdf5::CountRow>& counts)
    : path_(path), folder_(folder_of(path)), counts_(counts) {
  const hdf5::Dataset table = result.dataset("/segments");
  const auto fingerprint = result.integer("fingerprint");
  const auto chunk_rows = static_cast<std::uint64_t>(result.integer("chunk_rows").value_or(0));
  if (!fingerprint || chunk_rows < 1 || chunk_rows > kChunkRows || table.shape().size() != 1 ||
      table.shape()[0] > kMaxRows) {
    fail("it does not say how its segments were written");
  }
  std::vector<hdf5::SegmentRow> rows(table.shape()[0]);
  table.read(Type::segment_row, 0, rows.size(), rows.data());

  std::map<std::uint64_t, std::uint64_t> covered;  // by moves
  for (const auto& [file, moves, first_row, size] : rows) {
    const fs::path name(std::string(file.data(), ::strnlen(file.data(), file.size())));
    const std::uint64_t total =
        moves <= kMaxMoves ? variants_in(counts, static_cast<int>(moves)) : 0;
    if (name.parent_path() != kSegmentsName) fail("/segments names a file in another folder");
    if (first_row != covered[moves] || first_row % chunk_rows != 0 || size == 0 ||
        size > total - first_row) {
      fail("the rows of /segments do not follow each other");
    }
    covered[moves] += size;
    if (segments_.empty() || segments_.back().path != folder_ / name) {
      segments_.push_back({folder_ / name,
                           rule.to_string(),
                           rule.board().size(),
                           static_cast<std::uint64_t>(*fingerprint),
                           {}});
    } else if (std::ranges::count(segments_.back().extents, moves, &Extent::moves) > 0) {
      fail("/segments has a segment twice");
    }
    segments_.back().extents.push_back(
        {static_cast<int>(moves), first_row, size, std::min(chunk_rows, total)});
    by_start_[{moves, first_row}] = segments_.size() - 1;
  }
  for (const auto& [moves, variants] : counts) {
    if (covered[moves] != variants) fail("/segments does not have all the rows");
  }
}

const SegmentId& SegmentTable::holding(int moves, std::uint64_t row) const {
  assert(row < variants_in(counts_, moves));
  return segments_[std::prev(by_start_.upper_bound({moves, row}))->second];
}

std::shared_ptr<const Segment> SegmentTable::open(const SegmentId& id) const {
  const std::scoped_lock lock(mutex_);
  for (const auto& segment : open_) {
    if (segment->id().path.native() == id.path.native()) return segment;
  }
  if (!is_there(id.path)) await(id.path);
  if (open_.size() == kMaxOpen) open_.pop_back();
  return open_.emplace_front(std::make_shared<Segment>(id));
}

// If this host looked for a segment before another host mended it, it may remember the failure for
// half a minute. The folder's listing shows that there is something to wait for.
void SegmentTable::await(const fs::path& segment) const {
  constexpr double kCacheSeconds = 40;
  if (!listed_) std::ranges::sort(listed_.emplace(names_in(segment.parent_path())));
  if (!std::ranges::binary_search(*listed_, segment.filename().string())) return;
  if (!appears_within(segment, kCacheSeconds, kNeverStop)) listed_->clear();
}

void SegmentTable::fail(const std::string& how) const {
  throw DamagedFile(path_, "is damaged: " + how);
}

}  // namespace jouseki::result
