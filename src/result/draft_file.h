// An HDF5 file that is being written. It gets its name only when it is complete and on disk.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "base/file.h"
#include "result/hdf5.h"

namespace jouseki::result {

class DraftFile {
 public:
  explicit DraftFile(const std::filesystem::path& path);

  const std::filesystem::path& draft_path() const { return draft_.path(); }
  const hdf5::File& file() const { return file_; }

  // It is made on first use, and stays open.
  const hdf5::Dataset& dataset(const std::string& name, hdf5::Type type, const hdf5::Shape& shape,
                               std::uint64_t chunk_rows);
  // Call it after writing chunks. The disk gets them while we go on, so that the last sync has
  // little to do.
  void wrote(std::uint64_t bytes);

  // Ends the writing.
  void close();
  // After close(). It only waits for the disk.
  void publish();

 private:
  Draft draft_;
  File on_disk_;  // Only a descriptor that was open all along is sure to hear of a failed write.
  hdf5::File file_;
  std::map<std::string, hdf5::Dataset> datasets_;
  std::uint64_t unsynced_bytes_ = 0;
};

}  // namespace jouseki::result
