#include "run/checkpoint/shards.h"

#include "base/typed_error.h"
#include "result/format.h"

namespace jouseki::run {

void Shards::write(std::uint64_t task, const std::function<std::uint64_t(ShardWriter&)>& fill) {
  ShardWriter shard(id_of(task), syncer_.eager());
  shard.publish(fill(shard));
  syncer_.add(files_.path(task));
}

std::uint64_t Shards::check(std::uint64_t task, CheckLevel level, const StopFlag& stop) const {
  ShardReader shard(id_of(task));
  if (level == CheckLevel::data) shard.check(stop);
  return shard.variants();
}

void Shards::read(std::uint64_t task, const std::function<void(ShardReader&)>& use) const {
  try {
    ShardReader shard(id_of(task));
    use(shard);
    shard.finish();
  } catch (const result::DamagedFile& damage) {
    throw TypedError<DamagedTask, Error>({task}, damage.what());
  }
}

}  // namespace jouseki::run
