#include "verify/same_file.h"

#include "base/text.h"
#include "verify/identity.h"

namespace jouseki::verify {

namespace fs = std::filesystem;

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
