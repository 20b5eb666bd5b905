#include "result/draft_file.h"

#include <fcntl.h>

#include <utility>

#include "result/description.h"

namespace jouseki::result {
namespace {

constexpr std::uint64_t kSyncBytes = 2 << 20;

}  // namespace

DraftFile::DraftFile(const std::filesystem::path& path)
    : draft_(path),
      on_disk_(draft_.path(), O_WRONLY | O_CREAT),
      file_(hdf5::File::create(draft_.path(), path)) {}

const hdf5::Dataset& DraftFile::dataset(const std::string& name, hdf5::Type type,
                                        const hdf5::Shape& shape, std::uint64_t chunk_rows) {
  if (const auto open = datasets_.find(name); open != datasets_.end()) return open->second;
  hdf5::Dataset made = file_.add_dataset(name, type, shape, chunk_rows);
  describe(made, name);
  return datasets_.emplace(name, std::move(made)).first->second;
}

void DraftFile::wrote(std::uint64_t bytes) {
  unsynced_bytes_ += bytes;
  if (unsynced_bytes_ < kSyncBytes) return;
  on_disk_.start_sync();
  unsynced_bytes_ = 0;
}

void DraftFile::close() {
  for (auto& [name, dataset] : datasets_) dataset.close();
  datasets_.clear();
  file_.close();
}

void DraftFile::publish() {
  on_disk_.sync();
  on_disk_.close();
  draft_.publish_durably();
}

}  // namespace jouseki::result
