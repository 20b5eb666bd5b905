// A segment is an HDF5 file with some consecutive rows of a split result. One task writes it, once.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/stop.h"
#include "result/draft_file.h"

namespace jouseki::result {

// The rows that a segment has of one ending. They start a band.
struct Extent {
  int moves;
  std::uint64_t first_row;
  std::uint64_t rows;
  std::uint64_t chunk_rows;
};

// Where a segment is, and what it must hold.
struct SegmentId {
  std::filesystem::path path;
  std::string rule;
  int board_size;
  std::uint64_t fingerprint;  // of its run's plan
  std::vector<Extent> extents;

  std::uint64_t rows() const;
  // Requires that it has one.
  const Extent& extent_of(int moves) const;
};

// Rows count from the start of the ending, here and in Segment.
class SegmentWriter {
 public:
  explicit SegmentWriter(SegmentId id);

  // Takes chunks as encode_bands() gives them.
  void write_bands(int moves, std::uint64_t first_row, std::span<const Bytes> chunks);
  void close() { file_.close(); }
  // After close(). It only waits for the disk.
  void publish() { file_.publish(); }

 private:
  const hdf5::Dataset& positions(const Extent& extent);

  SegmentId id_;
  DraftFile file_;
};

class Segment {
 public:
  // Checks the file's size and headers, and reads no data. Throws DamagedFile.
  explicit Segment(SegmentId id);

  const SegmentId& id() const { return id_; }
  Bytes read_chunk(int moves, std::uint64_t first_row, int column) const;
  // Reads every chunk. Throws DamagedFile if one fails its checksum.
  void check_data(const StopFlag& stop) const;

 private:
  void open();
  bool is_intact(int moves, std::uint64_t first_row, int column) const;

  SegmentId id_;
  std::map<int, hdf5::Dataset> positions_;  // They keep the file open.
};

}  // namespace jouseki::result
