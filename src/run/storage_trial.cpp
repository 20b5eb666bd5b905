#include "run/storage_trial.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <cerrno>

#include "base/file.h"
#include "base/folder.h"
#include "base/stopwatch.h"
#include "result/checksum.h"
#include "result/chunk.h"
#include "result/hdf5.h"

namespace jouseki::run {
namespace {

namespace hdf5 = result::hdf5;

// A shard is written and read in blocks of about this size.
constexpr std::size_t kBlockBytes = 1 << 18;
// An HDF5 file is sent on its way to the disk after so many bytes.
constexpr std::size_t kSendBytes = 2 << 20;

// In memory, if the path is empty.
File nameless_file(const std::filesystem::path& folder) {
  if (!folder.empty()) return {folder, O_TMPFILE | O_RDWR};
  const int descriptor = ::memfd_create("jouseki-trial", MFD_CLOEXEC);
  if (descriptor < 0) throw Error(file_failure("write to", "memory", errno));
  return {descriptor, "memory"};
}

void time_shard(File file, std::span<const Bytes> chunks, StorageTimes& times) {
  Stopwatch clock;
  Bytes block;
  for (const Bytes& chunk : chunks) {
    block.insert(block.end(), chunk.begin(), chunk.end());
    if (block.size() < kBlockBytes) continue;
    result::crc64(block);
    file.write(block);
    block.clear();
  }
  times.write_shard = clock.seconds();

  clock.restart();
  block.resize(kBlockBytes);
  for (std::uint64_t at = 0; file.read_at(at, block) > 0; at += block.size()) result::crc64(block);
  file.close();
  times.read_shard = clock.seconds();
}

void time_hdf5(const File& file, std::span<const Bytes> chunks, StorageTimes& times) {
  Stopwatch clock;
  auto stored = hdf5::File::create(fmt::format("/proc/self/fd/{}", file.descriptor()), file.path());
  hdf5::Dataset column = stored.add_dataset(
      "/trial", hdf5::Type::uint8, {chunks.size() * result::kChunkRows, 1}, result::kChunkRows);
  std::size_t unsent = 0;
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    column.write_chunk(i * result::kChunkRows, 0, chunks[i]);
    unsent += chunks[i].size();
    if (unsent < kSendBytes) continue;
    file.start_sync();
    unsent = 0;
  }
  column.close();
  stored.close();
  times.write_hdf5 = clock.seconds();

  clock.restart();
  file.sync();
  times.sync = clock.seconds();
}

StorageTimes time_in(const std::filesystem::path& folder, std::span<const Bytes> chunks) {
  StorageTimes times{.on_disk = !folder.empty()};
  time_shard(nameless_file(folder), chunks, times);
  time_hdf5(nameless_file(folder), chunks, times);
  return times;
}

}  // namespace

StorageTimes time_storage(const std::filesystem::path& folder, std::span<const Bytes> chunks) {
  if (folder.empty()) return time_in({}, chunks);
  try {
    return time_in(nearest_existing(folder), chunks);
  } catch (const Error&) {
    return time_in({}, chunks);
  }
}

}  // namespace jouseki::run
