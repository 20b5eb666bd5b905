// Making things on all threads and using them in order, in bounded memory.
#pragma once

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <cstdint>

namespace jouseki::enumerate {

// Calls use(make(i)) for each i below `count`. Calls of `use` come one at a time, in order.
template <class Make, class Use>
void in_order(std::uint64_t count, const Make& make, const Use& use) {
  using Item = decltype(make(count));
  std::uint64_t next = 0;
  const auto number = [&](tbb::flow_control& control) {
    if (next == count) control.stop();
    return next++;
  };
  tbb::parallel_pipeline(
      2 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
      tbb::make_filter<void, std::uint64_t>(tbb::filter_mode::serial_in_order, number) &
          tbb::make_filter<std::uint64_t, Item>(tbb::filter_mode::parallel, make) &
          tbb::make_filter<Item, void>(tbb::filter_mode::serial_in_order, use));
}

}  // namespace jouseki::enumerate
