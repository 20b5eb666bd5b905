// Large requests, on all threads and with a way to interrupt them.
#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstddef>
#include <functional>

namespace jouseki::array {

// Is called on the caller's thread many times a second, and throws to interrupt.
using Poll = std::function<void()>;

// Calls work(first, count) for pieces of at most `piece` items, which together are [0, size).
template <class Work>
void in_pieces(std::size_t size, std::size_t piece, const Poll& poll, Work work) {
  if (size <= piece) {
    if (size > 0) work(std::size_t{0}, size);
    return;
  }
  const std::size_t round = 16 * piece * tbb::this_task_arena::max_concurrency();
  for (std::size_t start = 0; start < size; start += round) {
    poll();
    tbb::parallel_for(start, std::min(size, start + round), piece,
                      [&](std::size_t first) { work(first, std::min(piece, size - first)); });
  }
}

}  // namespace jouseki::array
