// A split run. Each task writes its rows once, into a segment that is both its checkpoint and its
// part of the result. The end of the run writes only tables.
#include "run/products/bands.h"
#include "run/products/products.h"

namespace jouseki::run {
namespace {

class SegmentsProduct : public Product {
 public:
  SegmentsProduct(const RunFolder& folder, const Plan& plan)
      : Product(folder, plan, "Writing"), bands_(this->plan()) {}

  Trial try_piece(double where, const StopFlag&) override { return bands_.try_piece(where); }

  // A resume may read only a segment's headers, so it must be on the disk before it has its name.
  std::function<void()> compute(std::uint64_t task, const StopFlag& stop) override {
    const auto segment = std::make_shared<result::SegmentWriter>(id_of(task));
    bands_.encode(task, stop, std::bind_front(&result::SegmentWriter::write_bands, segment.get()));
    segment->close();
    return [segment] { segment->publish(); };
  }

  std::uint64_t check(std::uint64_t task, CheckLevel level, const StopFlag& stop) const override {
    const result::Segment segment(id_of(task));
    if (level == CheckLevel::data) segment.check_data(stop);
    return segment.id().rows();
  }

  void write_result(const StopFlag& stop, const OnStep&) override {
    const auto result = begin_result();
    result->set("plan", plan().saved().to_string());
    write_prefixes(*result, stop);
    std::vector<result::SegmentId> segments;
    for (std::uint64_t task = 0; task < plan().tasks; ++task) segments.push_back(id_of(task));
    result->write_segments(segments);
    result->finish();
  }

 private:
  result::SegmentId id_of(std::uint64_t task) const {
    return {files().path(task), plan().rule.to_string(), plan().rule.board().size(),
            plan().fingerprint(), bands_.extents(task)};
  }

  Bands bands_;
};

}  // namespace

std::unique_ptr<Product> make_segments(const RunFolder& folder, const Plan& plan) {
  return std::make_unique<SegmentsProduct>(folder, plan);
}

}  // namespace jouseki::run
