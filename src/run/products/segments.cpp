// A split run. Each task writes its rows once, into a segment that is both its checkpoint and its
// part of the result. The end of the run writes only tables.
#include "result/segment.h"
#include "run/product.h"
#include "run/products/bands.h"

namespace jouseki::run {
namespace {

class SegmentStorage : public Storage {
 public:
  SegmentStorage(const RunFolder& folder, const Plan& plan)
      : Storage(folder, plan), stage_(plan), fingerprint_(plan.fingerprint()) {}

  std::uint64_t check(std::uint64_t task, Scrutiny scrutiny, const StopFlag& stop) const override {
    const result::Segment segment(id_of(task));
    if (scrutiny == Scrutiny::whole) segment.check_data(stop);
    return segment.id().rows();
  }

  // A resume may read only a segment's headers, so it must be on the disk before it has its name.
  std::function<void()> compute(std::uint64_t task, const StopFlag& stop) override {
    const auto segment = std::make_shared<result::SegmentWriter>(id_of(task));
    stage_.encode(task, stop, std::bind_front(&result::SegmentWriter::write_bands, segment.get()));
    segment->close();
    return [segment] { segment->publish(); };
  }

  void write_result(const StopFlag& stop, const OnStep&) override {
    result::Writer result(folder_.result(), plan_.rule, totals(), plan_.chunk_rows,
                          result::kSplitFormat);
    result.set("tasks", static_cast<std::int64_t>(plan_.tasks));
    result.set("plan", plan_.save().to_string());
    stage_.begin_assembly(result, folder_, stop);
    std::vector<result::SegmentId> segments;
    for (std::uint64_t task = 0; task < plan_.tasks; ++task) segments.push_back(id_of(task));
    result.write_segments(segments);
    result.finish();
  }

 private:
  result::SegmentId id_of(std::uint64_t task) const {
    return {files_.path(task), plan_.rule.to_string(), plan_.rule.board().size(), fingerprint_,
            stage_.extents(task)};
  }

  PositionStage stage_;
  std::uint64_t fingerprint_;
};

}  // namespace

std::unique_ptr<Storage> make_segment_storage(const RunFolder& folder, const Plan& plan) {
  return std::make_unique<SegmentStorage>(folder, plan);
}

}  // namespace jouseki::run
