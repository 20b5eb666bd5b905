#include "base/folder.h"

#include <fcntl.h>

#include <thread>

#include "base/stopwatch.h"

namespace jouseki::inline base {

namespace fs = std::filesystem;

Probe::Probe(const fs::path& folder, const char* name) : draft_(fs::absolute(folder) / name) {
  File(path(), O_WRONLY | O_CREAT | O_EXCL).close();
}

bool is_there(const fs::path& path) {
  std::error_code unknown;
  return fs::exists(path, unknown);
}

bool is_absent(const fs::path& path) {
  std::error_code unknown;
  return !fs::exists(path, unknown) && !unknown;
}

fs::path nearest_existing(const fs::path& path) {
  fs::path existing = fs::absolute(path);
  while (!is_there(existing) && existing.has_relative_path()) existing = existing.parent_path();
  return existing;
}

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    throw InputError(file_failure("read", folder, error.value()));
  }
  return names;
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directory(folder, error);
  if (!error || error == std::errc::file_exists) return;
  throw Error(file_failure("make the folder", folder, error.value()));
}

void try_remove(const fs::path& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

void refresh_listing(const fs::path& folder) {
  try {
    const Probe change(folder);
  } catch (const Error&) {
    return;
  }
}

bool appears_within(const fs::path& path, double seconds, const StopFlag& stop) {
  for (const Stopwatch waited; !is_there(path); stop.check()) {
    if (waited.seconds() > seconds) return false;
    // Listing a folder usually makes a host look its names up again.
    std::error_code unreadable;
    const fs::directory_iterator listing(nearest_existing(path), unreadable);
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
  return true;
}

}  // namespace jouseki::inline base
