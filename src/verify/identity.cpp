#include "verify/identity.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdlib>
#include <ctime>
#include <utility>

#include "base/bytes.h"
#include "base/file.h"
#include "base/folder.h"
#include "result/checksum.h"
#include "result/reader.h"

namespace jouseki::verify {
namespace {

namespace fs = std::filesystem;

Stamp stamp_or_zeros(const fs::path& file) {
  try {
    return stamp_of(file);
  } catch (const Error&) {
    return {};
  }
}

void add_file(const fs::path& file, Identity& identity) {
  Stamp stamp = stamp_or_zeros(file);
  const std::uint64_t inode = std::exchange(stamp.inode, 0);
  identity.place = result::crc64(Packer().put(inode).take(), identity.place);
  identity.state = result::crc64(Packer().put(stamp).take(), identity.state);
  if (stamp.changed_ns == 0 && std::abs(std::time(nullptr) - stamp.changed_s) < 2) {
    identity.too_recent = true;
  }
}

// This host may have cached the absence of a segment that another has mended. Opening it waits.
void await_segment(const result::SegmentTable& split, const result::SegmentId& segment) {
  try {
    if (!is_there(segment.path)) split.open(segment);
  } catch (const result::DamagedFile&) {
    return;
  }
}

}  // namespace

Stamp stamp_of(const fs::path& path) {
  const File file(path, O_RDONLY | O_NONBLOCK);  // Opening makes NFS ask its server.
  struct stat status {};
  if (::fstat(file.descriptor(), &status) != 0) throw Error(file_failure("read", path, errno));
  return {status.st_size,        status.st_mtim.tv_sec,  status.st_mtim.tv_nsec,
          status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_ino};
}

Identity identity_of(const run::RunFolder& folder) {
  std::error_code unknown;
  Identity identity{.place = result::crc64(canonical(folder.path(), unknown).string())};
  add_file(folder.path() / result::kPlanName, identity);
  add_file(folder.result(), identity);
  try {
    const result::Reader result(folder.result(), result::Segments::unchecked);
    if (result.split() == nullptr) return identity;
    for (const result::SegmentId& segment : result.split()->segments()) {
      await_segment(*result.split(), segment);
      add_file(segment.path, identity);
    }
  } catch (const Error&) {
    return identity;  // A result file that cannot be opened names no segments.
  }
  return identity;
}

}  // namespace jouseki::verify
