#include "run/worker.h"

#include <fcntl.h>

#include <memory>
#include <utility>

namespace jouseki::run {
namespace {

constexpr double kSyncSeconds = 2;

// A stage as another rank rebuilds it from the leader's briefing.
struct BriefedStage {
  BriefedStage(Unpacker briefing, const MakeRowStage& make_row_stage)
      : folder(briefing.get_text()),
        plan(Fields::parse(briefing.get_text()).value()),
        counting(plan) {
    PrefixCounts counts(briefing.get<std::uint64_t>());
    if (counts.empty()) return;
    for (auto& ending : counts) ending = briefing.get_list<std::uint64_t>();
    indexes = counting.indexes(counts);
    rows = make_row_stage(plan, indexes);
  }

  RunFolder folder;
  Plan plan;
  CountStage counting;
  std::vector<rows::RowIndex> indexes;
  std::unique_ptr<RowStage> rows;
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

Worker::Worker(RunFolder folder, const Plan& plan, std::string stage_name, Stage& stage,
               Syncer& syncer, const StopFlag& stop)
    : folder_(std::move(folder)),
      fingerprint_(plan.fingerprint()),
      stage_name_(std::move(stage_name)),
      stage_(stage),
      syncer_(syncer),
      stop_(stop) {}

Bytes Worker::operator()(std::uint64_t task) const {
  const ShardId id{folder_.shard(stage_name_, task), fingerprint_};
  TaskReport report;
  if (exists(id.path)) {
    try {
      ShardReader(id).check(stop_);
      return report.pack();
    } catch (const DamagedShard& damage) {
      report.damage = damage.what();
    }
  }
  ShardWriter shard(id, syncer_.eager());
  shard.publish(stage_.compute(task, shard, stop_));
  syncer_.add(id.path);
  report.computed = true;
  return report.pack();
}

Bytes brief(const RunFolder& folder, const Plan& plan, const PrefixCounts& counts) {
  Packer briefing;
  briefing.put_text(absolute(folder.path()).string()).put_text(plan.fields().to_string());
  briefing.put<std::uint64_t>(counts.size());
  for (const auto& ending : counts) briefing.put_list(ending);
  return briefing.take();
}

void serve_run(cluster::Team& team, const MakeRowStage& make_row_stage) {
  Syncer syncer;
  team.serve([&](ByteView briefing) -> cluster::Work {
    const auto own = std::make_shared<BriefedStage>(Unpacker(briefing), make_row_stage);
    if (!exists(own->folder.lock())) {
      throw Error("a rank cannot see " + own->folder.name() + "; put it on a shared file system");
    }
    Stage& stage = own->rows ? static_cast<Stage&>(*own->rows) : own->counting;
    const Worker worker(own->folder, own->plan,
                        own->rows ? own->plan.last_stage() : Plan::count_stage(), stage, syncer,
                        team.stop());
    return [own, worker](std::uint64_t task) { return worker(task); };
  });
}

}  // namespace jouseki::run
