#include "result/old_formats.h"

#include <fcntl.h>

#include "base/file.h"
#include "result/checksum.h"
#include "result/hdf5/global_heap.h"
#include "result/reader.h"

namespace jouseki::result {
namespace {

constexpr std::size_t kMaxVirtualSegments = 512;

// The sources of virtual datasets lie in the global heap, where HDF5 decodes them before it tests
// their checksum. This one can be tested first.
std::int64_t sources_checksum(const std::filesystem::path& result) {
  std::uint64_t sum = 0;
  for (const std::string& object : hdf5::heap_objects(File(result, O_RDONLY))) {
    if (object.find(std::string(kSegmentsName) + '/') != object.npos) sum += crc64(object);
  }
  return static_cast<std::int64_t>(sum);
}

}  // namespace

void check_virtual_datasets(const Reader& result) {
  const hdf5::File& file = result.file();
  if (file.integer("format_version") != kOldSplitFormat ||
      result.split()->segments().size() > kMaxVirtualSegments) {
    return;
  }
  if (file.integer("sources_checksum") != sources_checksum(result.path())) {
    throw DamagedFile(result.path(), "is damaged: the sources of /positions fail their checksum");
  }
  for (const Ending& ending : result.rule().endings()) {
    const int moves = ending.moves();
    const std::string name = positions_name(moves);
    if (file.dataset(name).shape() != hdf5::Shape{result.variants(moves), std::uint64_t(moves)}) {
      throw DamagedFile(result.path(), "is damaged: " + name + " has the wrong shape");
    }
  }
}

}  // namespace jouseki::result
