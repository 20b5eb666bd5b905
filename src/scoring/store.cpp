// A batch has two records for each run of entries that share an effort:
//
//   the effort     its nodes and its milliseconds                              2 x 8 bytes
//   the entries    for each, its key, its value, and 1 if it is a verdict      8 + 4 + 1 bytes
#include "scoring/store.h"

#include <algorithm>

#include "base/progress.h"
#include "scoring/engine_record.h"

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

Store::Store(const run::RunFolder& folder, std::uint64_t fingerprint, std::uint64_t batches)
    : folder_(folder.path()), batches_(folder.shards(kStem, batches), fingerprint) {}

std::optional<engine::Identity> Store::engine() const { return recorded_engine(folder_); }

void Store::admit(const engine::Identity& engine) {
  // The batches are listed first, or another rank's might be taken for older ones.
  const bool had_scores = std::ranges::count(batches_.files().present(), true) > 0;
  if (record_engine(folder_, engine) && had_scores) {
    say("The finished tasks have no record of their engine, so it is taken to be this one.");
  }
}

void Store::add(std::uint64_t batch, const std::function<std::vector<Entry>()>& next) {
  batches_.write(batch, [&](run::ShardWriter& shard) {
    std::uint64_t added = 0;
    for (std::vector<Entry> piece = next(); !piece.empty(); piece = next()) {
      for (std::span<const Entry> left = piece; !left.empty();)
        left = left.subspan(write_run(left, shard));
      added += piece.size();
    }
    return added;
  });
}

void Store::read(std::uint64_t batch,
                 const std::function<void(std::span<const Entry>)>& use) const {
  batches_.read(batch, [&](run::ShardReader& shard) {
    for (std::uint64_t taken = 0; taken < shard.variants();) {
      const std::vector<Entry> piece = read_run(shard);
      use(piece);
      taken += piece.size();
    }
  });
}

}  // namespace jouseki::scoring
