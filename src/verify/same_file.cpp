#include "verify/same_file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>

#include "base/text.h"

namespace jouseki::verify {
namespace {

namespace fs = std::filesystem;

struct Stamp {
  std::int64_t size;
  std::int64_t modified_s;
  std::int64_t modified_ns;
  std::int64_t changed_s;
  std::int64_t changed_ns;
  std::uint64_t inode;

  friend bool operator==(const Stamp&, const Stamp&) = default;

  // Some file systems keep whole seconds only.
  bool resembles(const Stamp& other) const {
    return size == other.size && modified_s == other.modified_s &&
           (modified_ns == other.modified_ns || modified_ns == 0 || other.modified_ns == 0);
  }
};

Stamp stamp_of(const fs::path& path) {
  const File file(path, O_RDONLY);  // Opening makes NFS ask its server.
  struct stat status {};
  if (::fstat(file.descriptor(), &status) != 0) throw Error(file_failure("read", path, errno));
  return {status.st_size,        status.st_mtim.tv_sec,  status.st_mtim.tv_nsec,
          status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_ino};
}

}  // namespace

Challenge::Challenge(const result::Reader& result, const cluster::Team& team)
    : file_(absolute(result.path())) {
  if (team.ranks() == 1) return;
  const result::SegmentTable* split = result.split();
  const fs::path data =
      split != nullptr ? split->folder() / result::kSegmentsName : canonical(file_).parent_path();
  try {
    probe_.emplace(data, "jouseki-verify");  // which no job's tidying removes
  } catch (const Error&) {
    return;
  }
}

Bytes Challenge::pack() const {
  return Packer()
      .put_text(file_.string())
      .put(stamp_of(file_))
      .put_text(probe_ ? probe_->path().string() : "")
      .take();
}

fs::path meet_challenge(ByteView challenge, const cluster::Team& team) {
  Unpacker fields(challenge);
  fs::path file = fields.get_text();
  const auto stamp = fields.get<Stamp>();
  const fs::path probe = fields.get_text();
  if ((probe.empty() || team.comes_to_see(probe)) && team.comes_to_see(file)) {
    if (probe.empty() ? stamp_of(file) == stamp : stamp_of(file).resembles(stamp)) return file;
  }
  throw InputError("it does not see the same " + printable(file.string()) +
                   " as rank 0; verify on one host, or on a file system that every host shares" +
                   (probe.empty() ? " and rank 0 may write to" : ""));
}

}  // namespace jouseki::verify
