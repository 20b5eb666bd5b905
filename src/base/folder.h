// Looking into folders, which a shared file system may show from a cache.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/file.h"
#include "base/stop.h"

namespace jouseki::inline base {

// An empty file of a name that no other has, for as long as this lives. A host that sees it sees
// the same folder.
class Probe {
 public:
  // It is a draft of this name, unless it is given another.
  static constexpr const char* kName = "jouseki-probe";

  // Throws Error if the folder cannot be written to.
  explicit Probe(const std::filesystem::path& folder, const char* name = kName);

  const std::filesystem::path& path() const { return draft_.path(); }

 private:
  Draft draft_;
};

// Both are false if that cannot be found out.
bool is_there(const std::filesystem::path& path);
bool is_absent(const std::filesystem::path& path);
// The path itself, or else the deepest folder on the way to it that exists.
std::filesystem::path nearest_existing(const std::filesystem::path& path);
// Empty if there is no such folder. Throws InputError if it cannot be read.
std::vector<std::string> names_in(const std::filesystem::path& folder);

// Throws Error unless it exists afterwards. Its parent must.
void make_folder(const std::filesystem::path& folder);
// A file or an empty folder, if it is there and can be removed.
void try_remove(const std::filesystem::path& path);

// Makes this host forget its cached listing of a folder, by changing the folder if it can.
void refresh_listing(const std::filesystem::path& folder);
// Whether a file that another host has made shows here within so many seconds. A failed look-up can
// be cached for half a minute.
bool appears_within(const std::filesystem::path& path, double seconds, const StopFlag& stop);

}  // namespace jouseki::inline base
