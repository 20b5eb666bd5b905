#include "run/jobs/worker.h"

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
  if (is_there(product.files().path(task))) {
    try {
      product.check(task, level, stop);
      return {report.pack()};
    } catch (const result::DamagedFile& damage) {
      report.damage = damage.what();
    }
  }
  report.computed = true;
  return {report.pack(), product.compute(task, stop)};
}

Bytes brief(const Product& product, CheckLevel level, const Probe& probe) {
  return Packer()
      .put_text(absolute(product.folder().path()).string())
      .put_text(product.plan().saved().to_string())
      .put(level)
      .put_text(probe.path().string())
      .take();
}

void serve_run(cluster::Team& team, const Planner& planner) {
  team.serve([&](ByteView briefing) -> cluster::Work {
    Unpacker fields(briefing);
    const RunFolder folder(fields.get_text());
    const std::shared_ptr<Product> product =
        planner.product(folder, Plan(Fields::parse(fields.get_text()).value()));
    const Worker worker{*product, fields.get<CheckLevel>(), team.stop()};
    if (!team.comes_to_see(fields.get_text())) {
      throw InputError("it does not see the same " + folder.name() +
                       " as rank 0; put the run on a file system that every host shares");
    }
    return [product, worker](std::uint64_t task) { return worker(task); };
  });
}

}  // namespace jouseki::run
