#include "run/checkpoint/syncer.h"

#include <fcntl.h>

#include <utility>

#include "base/file.h"

namespace jouseki::run {
namespace {

constexpr double kSyncSeconds = 2;

}  // namespace

bool Syncer::eager() const { return age_.seconds() >= kSyncSeconds; }

void Syncer::add(const std::filesystem::path& shard) {
  unsynced_.push_back(shard);
  if (since_sync_.seconds() < kSyncSeconds) return;
  for (const auto& path : std::exchange(unsynced_, {})) {
    if (exists(path)) sync_path(path);
  }
  sync_path(shard.parent_path());
  since_sync_.restart();
}

Syncer::~Syncer() {
  try {
    for (const auto& path : unsynced_) File(path, O_RDONLY).start_sync();
  } catch (const Error&) {
    return;  // They are gone, so the run has its result.
  }
}

}  // namespace jouseki::run
