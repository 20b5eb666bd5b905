// The prefixes of a run that counts, divided into tasks of about equal work.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "run/plan.h"
#include "run/slices.h"

namespace jouseki::run {

class Division {
 public:
  explicit Division(const Plan& plan);

  // The task's prefixes, in each ending that it touches.
  std::vector<Slice> slices(std::uint64_t task) const {
    return slices_of(sizes_, task_starts_[task], task_starts_[task + 1]);
  }

  std::span<const Key> prefixes_in(const Slice& slice) const {
    return std::span(prefixes_[slice.ending]).subspan(slice.first, slice.size());
  }

  // The prefix that lies so far through the work, and its share of the work.
  std::pair<Slice, double> prefix_at(double where) const;

 private:
  std::vector<std::vector<Key>> prefixes_;
  std::vector<std::uint64_t> sizes_;
  // Both number the prefixes through all endings, and have one more entry for the end.
  std::vector<std::uint64_t> work_before_ = {0};
  std::vector<std::uint64_t> task_starts_ = {0};
};

}  // namespace jouseki::run
