#include "run/slices.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "run/products/bands.h"
#include "run/products/counts.h"

namespace jouseki::run {

std::vector<Span> spans_of(std::span<const std::uint64_t> sizes, std::uint64_t first,
                           std::uint64_t last) {
  std::vector<Span> spans;
  std::uint64_t start = 0;
  for (std::size_t ending = 0; ending < sizes.size(); start += sizes[ending++]) {
    const std::uint64_t from = std::max(first, start);
    const std::uint64_t to = std::min(last, start + sizes[ending]);
    if (from < to) spans.push_back({ending, from - start, to - start});
  }
  return spans;
}

std::vector<Span> share_of(std::span<const std::uint64_t> sizes, std::uint64_t task,
                           std::uint64_t tasks) {
  const std::uint64_t total = std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{0});
  return spans_of(sizes, share_start(total, task, tasks), share_start(total, task + 1, tasks));
}

std::unique_ptr<Stage> make_stage(const Plan& plan, SelectedRows selected,
                                  std::optional<RunFolder> folder) {
  switch (plan.product) {
    case Product::positions:
      return std::make_unique<PositionStage>(plan);
    case Product::scores:
      return make_score_stage(plan, std::move(selected), std::move(folder));
    case Product::counts:
      break;
  }
  return std::make_unique<CountStage>(plan);
}

}  // namespace jouseki::run
