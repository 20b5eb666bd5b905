// The proof that another rank reads the leader's result, and not a copy at the same path. A good
// copy on another host would otherwise vouch for a damaged file.
//
// The leader puts a file of a new name beside the data, which the rank must see. Where it may not
// write, the rank must see the same inode with the same time of change, which no copy has. Not all
// shared file systems show those alike on every host, so the first way is preferred.
#pragma once

#include <optional>

#include "base/bytes.h"
#include "base/folder.h"
#include "cluster/team.h"
#include "result/reader.h"

namespace jouseki::verify {

// The leader's side. It must last as long as the round.
class Challenge {
 public:
  Challenge(const result::Reader& result, const cluster::Team& team);

  Bytes pack() const;

 private:
  std::filesystem::path file_;
  std::optional<Probe> probe_;
};

// Returns the file's path. Throws InputError if it is another file here.
std::filesystem::path meet_challenge(ByteView challenge, const cluster::Team& team);

}  // namespace jouseki::verify
