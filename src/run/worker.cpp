#include "run/worker.h"

#include <memory>

namespace jouseki::run {

Bytes TaskReport::pack() const {
  return Packer().put<std::uint8_t>(computed ? 1 : 0).put_text(damage).take();
}

TaskReport TaskReport::unpack(ByteView bytes) {
  Unpacker fields(bytes);
  return {fields.get<std::uint8_t>() != 0, fields.get_text()};
}

cluster::TaskResult Worker::operator()(std::uint64_t task) const {
  TaskReport report;
  if (is_there(storage.files().path(task))) {
    try {
      storage.check(task, scrutiny, stop);
      return {report.pack()};
    } catch (const DamagedFile& damage) {
      report.damage = damage.what();
    }
  }
  report.computed = true;
  return {report.pack(), storage.compute(task, stop)};
}

Bytes brief(const RunFolder& folder, const Plan& plan, Scrutiny scrutiny, const Probe& probe) {
  return Packer()
      .put_text(absolute(folder.path()).string())
      .put_text(plan.save().to_string())
      .put(scrutiny)
      .put_text(probe.path().string())
      .take();
}

void serve_run(cluster::Team& team) {
  team.serve([&](ByteView briefing) -> cluster::Work {
    Unpacker fields(briefing);
    const RunFolder folder(fields.get_text());
    const std::shared_ptr<Storage> storage =
        make_storage(folder, Plan::load(Fields::parse(fields.get_text()).value()));
    const Worker worker{*storage, fields.get<Scrutiny>(), team.stop()};
    if (!team.comes_to_see(fields.get_text())) {
      throw InputError("it does not see the same " + folder.name() +
                       " as rank 0; put the run on a file system that every host shares");
    }
    return [storage, worker](std::uint64_t task) { return worker(task); };
  });
}

}  // namespace jouseki::run
