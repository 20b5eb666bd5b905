#include "rate/old_formats.h"

#include <system_error>

namespace jouseki::rate {

bool read_bare_values(const run::Shards& shards, std::uint64_t task, std::uint64_t variants,
                      const std::function<void(std::span<const scores::Entry>)>& use) {
  // The file's size tells the two kinds apart. An old shard has at most 8 bytes a variant beyond
  // its frame, and a batch has at least 13.
  std::error_code missing;  // The size is then the largest number.
  if (file_size(shards.files().path(task), missing) > run::kShardFrameBytes + 8 * variants)
    return false;

  shards.read(task, [&](run::ShardReader& shard) {
    for (std::uint64_t taken = 0; taken < variants;) {
      const ByteView bytes = shard.next();
      Unpacker record(bytes);
      std::vector<scores::Entry> piece(bytes.size() / sizeof(std::int32_t));
      for (scores::Entry& entry : piece) entry.score.value = record.get<std::int32_t>();
      use(piece);
      taken += piece.size();
    }
  });
  return true;
}

}  // namespace jouseki::rate
