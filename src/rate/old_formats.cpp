#include "rate/old_formats.h"

#include <system_error>

namespace jouseki::rate {

std::optional<std::vector<scores::Score>> read_bare_values(const run::Shards& shards,
                                                           std::uint64_t task,
                                                           std::uint64_t variants,
                                                           scores::Effort effort) {
  // With the lengths of its records, an old shard has at most 8 bytes for a variant. A batch
  // has 13.
  std::error_code missing;  // The size is then the largest number.
  if (file_size(shards.files().path(task), missing) > run::kShardFrameBytes + 8 * variants)
    return {};

  std::vector<scores::Score> scores;
  shards.read(task, [&](run::ShardReader& shard) {
    while (scores.size() < variants) {
      const ByteView bytes = shard.next();
      Unpacker record(bytes);
      for (std::size_t left = bytes.size() / sizeof(std::int32_t); left > 0; --left) {
        scores.push_back({.value = record.get<std::int32_t>(), .effort = effort});
      }
    }
  });
  return scores;
}

}  // namespace jouseki::rate
