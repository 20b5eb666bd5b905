// Making things on all threads and using them in order, in bounded memory.
#pragma once

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <cstdint>
#include <optional>
#include <utility>

namespace jouseki::enumerate {

// Calls use(make(job)) for each job that next() gives, until it gives nothing. Calls of `next` come
// one at a time, and so do those of `use`, in the same order.
template <class Next, class Make, class Use>
void in_order_of(const Next& next, const Make& make, const Use& use) {
  using Job = typename decltype(next())::value_type;
  using Item = decltype(make(*next()));
  const auto take = [&](tbb::flow_control& control) {
    std::optional<Job> job = next();
    if (!job) control.stop();
    return std::move(job).value_or(Job());
  };
  tbb::parallel_pipeline(2 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
                         tbb::make_filter<void, Job>(tbb::filter_mode::serial_in_order, take) &
                             tbb::make_filter<Job, Item>(tbb::filter_mode::parallel, make) &
                             tbb::make_filter<Item, void>(tbb::filter_mode::serial_in_order, use));
}

// The same for the numbers below `count`.
template <class Make, class Use>
void in_order(std::uint64_t count, const Make& make, const Use& use) {
  std::uint64_t next = 0;
  in_order_of([&] { return next < count ? std::optional(next++) : std::nullopt; }, make, use);
}

}  // namespace jouseki::enumerate
