#include "scoring/batch.h"

#include <algorithm>

namespace jouseki::scoring {
namespace {

using scores::Effort, scores::Entry;

constexpr std::size_t kEntryBytes = sizeof(Key) + sizeof(std::int32_t) + sizeof(std::uint8_t);
constexpr std::size_t kMaxEntriesInRecord = 1 << 14;

// Returns how many of the first entries it has written.
std::size_t write_run(std::span<const Entry> entries, run::ShardWriter& shard) {
  const Effort effort = entries.front().score.effort;
  Packer record;
  std::size_t written = 0;
  for (const auto& [key, score] : entries.first(std::min(entries.size(), kMaxEntriesInRecord))) {
    if (score.effort != effort) break;
    record.put(key).put(score.value).put<std::uint8_t>(score.is_verdict ? 1 : 0);
    ++written;
  }
  shard.add(Packer().put(effort).take());
  shard.add(record.take());
  return written;
}

std::vector<Entry> read_run(run::ShardReader& shard) {
  const auto effort = Unpacker(shard.next(sizeof(Effort))).get<Effort>();
  const ByteView bytes = shard.next();
  Unpacker record(bytes);
  std::vector<Entry> entries;
  for (std::size_t left = bytes.size() / kEntryBytes; left > 0; --left) {
    entries.push_back(
        {record.get<Key>(), {record.get<std::int32_t>(), record.get<std::uint8_t>() != 0, effort}});
  }
  return entries;
}

}  // namespace

void write_batch(std::span<const Entry> entries, run::ShardWriter& shard) {
  while (!entries.empty()) entries = entries.subspan(write_run(entries, shard));
}

void read_batch(run::ShardReader& shard, const std::function<void(std::span<const Entry>)>& use) {
  for (std::uint64_t taken = 0; taken < shard.variants();) {
    const std::vector<Entry> piece = read_run(shard);
    use(piece);
    taken += piece.size();
  }
}

}  // namespace jouseki::scoring
