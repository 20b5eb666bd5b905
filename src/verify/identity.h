// Tells whether files are still the very ones that were seen before, without reading them.
//
// A program can set a file's time of modification, as `cp -a` does, but not its time of change or
// its inode. So a file that was written to, replaced or copied shows it. Decay on the disk does
// not.
#pragma once

#include <cstdint>
#include <filesystem>

#include "run/checkpoint/folder.h"

namespace jouseki::verify {

struct Stamp {
  std::int64_t size;
  std::int64_t modified_s;
  std::int64_t modified_ns;
  std::int64_t changed_s;
  std::int64_t changed_ns;
  std::uint64_t inode;

  friend bool operator==(const Stamp&, const Stamp&) = default;

  // Whether two hosts may be looking at the same file. Some file systems show whole seconds only.
  bool resembles(const Stamp& other) const {
    return size == other.size && modified_s == other.modified_s &&
           (modified_ns == other.modified_ns || modified_ns == 0 || other.modified_ns == 0);
  }
};

// Throws Error if the file cannot be read.
Stamp stamp_of(const std::filesystem::path& path);

// Two checksums over a run's plan, its result file and its segments.
struct Identity {
  std::uint64_t state = 0;  // of their sizes and times
  // Of their inodes and the folder's path. The image of a whole disk keeps all but the path.
  std::uint64_t place = 0;
  // Whether a file's times are in whole seconds, and so recent that a change now might not show.
  bool too_recent = false;

  std::uint64_t checksum() const { return state ^ place; }
};

// A file that is missing or cannot be read counts as such, and is no error.
Identity identity_of(const run::RunFolder& folder);

}  // namespace jouseki::verify
