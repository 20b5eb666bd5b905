#include "result/draft_file.h"

#include <fcntl.h>

#include <utility>

#include "result/description.h"

namespace jouseki::result {
namespace {

namespace fs = std::filesystem;
using Start = hdf5::File::Start;

constexpr std::uint64_t kSyncBytes = 2 << 20;

// HDF5 writes in place, so a file is a draft again before it changes. A crash then loses it, and
// cannot leave it half changed under its name.
File open_draft(const Draft& draft, const std::optional<fs::path>& unfinished) {
  if (unfinished) {
    rename_file(*unfinished, draft.path());
    sync_path(unfinished->parent_path());
  }
  return {draft.path(), O_WRONLY | O_CREAT};
}

}  // namespace

DraftFile::DraftFile(const fs::path& path, const std::optional<fs::path>& unfinished)
    : draft_(path),
      on_disk_(open_draft(draft_, unfinished)),
      file_(hdf5::File::open_to_write(draft_.path(), path,
                                      unfinished ? Start::as_it_is : Start::empty)) {}

const hdf5::Dataset& DraftFile::dataset(const std::string& name, hdf5::Type type,
                                        const hdf5::Shape& shape, std::uint64_t chunk_rows) {
  if (const auto open = datasets_.find(name); open != datasets_.end()) return open->second;
  const bool is_new = !file_.has(name);
  hdf5::Dataset found =
      is_new ? file_.add_dataset(name, type, shape, chunk_rows) : file_.dataset(name);
  if (is_new) describe(found, name);
  return datasets_.emplace(name, std::move(found)).first->second;
}

void DraftFile::wrote(std::uint64_t bytes) {
  unsynced_bytes_ += bytes;
  if (unsynced_bytes_ < kSyncBytes) return;
  on_disk_.start_sync();
  unsynced_bytes_ = 0;
}

void DraftFile::close_datasets() {
  for (auto& [name, dataset] : datasets_) dataset.close();
  datasets_.clear();
}

void DraftFile::close() {
  if (std::exchange(closed_, true)) return;
  close_datasets();
  file_.close();
}

void DraftFile::publish() {
  on_disk_.sync();
  on_disk_.close();
  draft_.publish_durably();
}

void DraftFile::set_aside(const fs::path& unfinished) {
  on_disk_.sync();
  on_disk_.close();
  rename_file(draft_.path(), unfinished);
}

}  // namespace jouseki::result
