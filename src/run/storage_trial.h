// Times the storing of some chunks, as a run would store them. Its files never have a name, so
// nothing stays even if the process is killed.
#pragma once

#include <filesystem>
#include <span>

#include "base/bytes.h"

namespace jouseki::run {

// In seconds.
struct StorageTimes {
  double write_shard = 0;
  double read_shard = 0;  // and delete it
  double write_hdf5 = 0;
  double sync = 0;  // the wait for the disk, after HDF5 has written all
  bool on_disk = false;
};

// It writes to the file system where the folder is, or would be. It writes to memory instead if the
// path is empty, or if that file system is read-only or full, or has no files without names.
StorageTimes time_storage(const std::filesystem::path& folder, std::span<const Bytes> chunks);

}  // namespace jouseki::run
