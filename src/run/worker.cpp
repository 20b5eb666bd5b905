#include "run/worker.h"

#include <fcntl.h>

#include <functional>
#include <memory>
#include <utility>

namespace jouseki::run {
namespace {

constexpr double kSyncSeconds = 2;

// The run as another rank rebuilds it from the leader's briefing.
struct BriefedRun {
  explicit BriefedRun(Unpacker briefing)
      : folder(briefing.get_text()),
        plan(Plan::load(Fields::parse(briefing.get_text()).value())),
        stage(make_stage(plan)) {
    if (!exists(folder.lock())) {
      throw Error("a rank cannot see " + folder.name() + "; put it on a shared file system");
    }
  }

  Bytes work(Syncer& syncer, const StopFlag& stop, std::uint64_t task) const {
    return Worker{{folder, plan, plan.product}, *stage, syncer, stop}(task);
  }

  RunFolder folder;
  Plan plan;
  std::unique_ptr<Stage> stage;
};

}  // namespace

Bytes TaskReport::pack() const {
  return Packer().put<std::uint8_t>(computed ? 1 : 0).put_text(damage).take();
}

TaskReport TaskReport::unpack(ByteView bytes) {
  Unpacker fields(bytes);
  return {fields.get<std::uint8_t>() != 0, fields.get_text()};
}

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

Bytes Worker::operator()(std::uint64_t task) const {
  const ShardId id = shards.id(task);
  TaskReport report;
  if (exists(id.path)) {
    try {
      ShardReader(id).check(stop);
      return report.pack();
    } catch (const DamagedShard& damage) {
      report.damage = damage.what();
    }
  }
  ShardWriter shard(id, syncer.eager());
  shard.publish(stage.compute(task, shard, stop));
  syncer.add(id.path);
  report.computed = true;
  return report.pack();
}

Bytes brief(const RunFolder& folder, const Plan& plan) {
  return Packer()
      .put_text(absolute(folder.path()).string())
      .put_text(plan.save().to_string())
      .take();
}

void serve_run(cluster::Team& team) {
  Syncer syncer;
  team.serve([&](ByteView briefing) {
    return std::bind_front(&BriefedRun::work, std::make_shared<BriefedRun>(Unpacker(briefing)),
                           std::ref(syncer), std::cref(team.stop()));
  });
}

}  // namespace jouseki::run
