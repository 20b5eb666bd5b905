#include "run/slices.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace jouseki::run {
namespace {

std::uint64_t total_of(std::span<const std::uint64_t> sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{0});
}

}  // namespace

std::vector<std::uint64_t> unfinished_shares(const std::vector<bool>& done, std::uint64_t shares) {
  std::vector<std::uint64_t> unfinished;
  for (std::uint64_t i = 0; i < shares; ++i) {
    const auto first = done.begin() + share_start(done.size(), i, shares);
    const auto last = done.begin() + share_start(done.size(), i + 1, shares);
    if (std::find(first, last, false) != last) unfinished.push_back(i);
  }
  return unfinished;
}

std::vector<Slice> slices_of(std::span<const std::uint64_t> sizes, std::uint64_t first,
                             std::uint64_t last) {
  std::vector<Slice> slices;
  std::uint64_t start = 0;
  for (std::size_t ending = 0; ending < sizes.size(); start += sizes[ending++]) {
    const std::uint64_t from = std::max(first, start);
    const std::uint64_t to = std::min(last, start + sizes[ending]);
    if (from < to) slices.push_back({ending, from - start, to - start});
  }
  return slices;
}

std::vector<Slice> share_of(std::span<const std::uint64_t> sizes, std::uint64_t task,
                            std::uint64_t tasks) {
  const std::uint64_t total = total_of(sizes);
  return slices_of(sizes, share_start(total, task, tasks), share_start(total, task + 1, tasks));
}

Slice one_at(std::span<const std::uint64_t> sizes, double where) {
  const std::uint64_t total = total_of(sizes);
  const std::uint64_t number =
      std::min(static_cast<std::uint64_t>(where * static_cast<double>(total)), total - 1);
  return slices_of(sizes, number, number + 1).front();
}

}  // namespace jouseki::run
