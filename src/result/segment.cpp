#include "result/segment.h"

#include <algorithm>
#include <utility>

#include "base/folder.h"
#include "result/chunk.h"
#include "result/format.h"

namespace jouseki::result {
namespace {

hdf5::Shape shape_of(const Extent& extent) { return {extent.rows, std::uint64_t(extent.moves)}; }

}  // namespace

std::uint64_t SegmentId::rows() const {
  std::uint64_t total = 0;
  for (const Extent& extent : extents) total += extent.rows;
  return total;
}

const Extent& SegmentId::extent_of(int moves) const {
  return *std::ranges::find(extents, moves, &Extent::moves);
}

SegmentWriter::SegmentWriter(SegmentId id) : id_(std::move(id)), file_(id_.path) {
  const hdf5::File& file = file_.file();
  file.set("format_version", kSplitFormat);
  file.set("rule", id_.rule);
  file.set("board_size", id_.board_size);
  file.set("segment_of", static_cast<std::int64_t>(id_.fingerprint));
  for (const Extent& extent : id_.extents) {
    positions(extent).set("first_row", static_cast<std::int64_t>(extent.first_row));
  }
}

void SegmentWriter::write_bands(int moves, std::uint64_t first_row, std::span<const Bytes> chunks) {
  const Extent& extent = id_.extent_of(moves);
  positions(extent).write_bands(first_row - extent.first_row, extent.chunk_rows, chunks);
  for (const Bytes& chunk : chunks) file_.wrote(chunk.size());
}

const hdf5::Dataset& SegmentWriter::positions(const Extent& extent) {
  return file_.dataset(positions_name(extent.moves), hdf5::Type::uint8, shape_of(extent),
                       extent.chunk_rows);
}

Segment::Segment(SegmentId id) : id_(std::move(id)) {
  if (is_absent(id_.path)) throw DamagedFile(id_.path, "is missing");
  try {
    open();
  } catch (const Error& error) {
    throw DamagedFile(error.what());
  }
}

void Segment::open() {
  const hdf5::File file = hdf5::File::open(id_.path);
  if (file.integer("segment_of") != static_cast<std::int64_t>(id_.fingerprint)) {
    throw DamagedFile(id_.path, "is from another run");
  }
  if (file.text("rule") != id_.rule || file.integer("board_size") != id_.board_size) {
    throw DamagedFile(id_.path, "names the wrong rule");
  }
  for (const Extent& extent : id_.extents) {
    hdf5::Dataset stored = file.dataset(positions_name(extent.moves));
    if (stored.integer("first_row") != static_cast<std::int64_t>(extent.first_row)) {
      throw DamagedFile(id_.path, "is from another task");
    }
    if (stored.shape() != shape_of(extent) || !stored.has_type(hdf5::Type::uint8) ||
        stored.column_chunk_rows() != extent.chunk_rows) {
      throw DamagedFile(id_.path, "does not have the shape and chunks that it was written with");
    }
    positions_.emplace(extent.moves, std::move(stored));
  }
}

Bytes Segment::read_chunk(int moves, std::uint64_t first_row, int column) const {
  return positions_.at(moves).read_chunk(first_row - id_.extent_of(moves).first_row, column);
}

void Segment::check_data(const StopFlag& stop) const {
  for (const auto& [moves, first, rows, chunk_rows] : id_.extents) {
    for (std::uint64_t row = first; row < first + rows; row += chunk_rows, stop.check()) {
      for (int column = 0; column < moves; ++column) {
        if (!is_intact(moves, row, column)) throw DamagedFile(id_.path, "fails its checksums");
      }
    }
  }
}

bool Segment::is_intact(int moves, std::uint64_t first_row, int column) const {
  try {
    return chunk_is_intact(read_chunk(moves, first_row, column));
  } catch (const Error&) {
    return false;  // The index of the chunks has checksums too.
  }
}

}  // namespace jouseki::result
