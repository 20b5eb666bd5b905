#include "run/products/division.h"

#include <algorithm>

#include "enumerate/prefixes.h"
#include "rules/squares.h"

namespace jouseki::run {
namespace {

// The work under a prefix goes with the number of parents there, or for a tally with that of
// variants. That is roughly the number of ways to put each further stone beyond the last of its
// colour. This uses whole numbers only, as every machine must arrive at the same tasks.
std::uint64_t work_under(const rules::Limits& limits, Key prefix, bool tallies) {
  const int places = tallies ? limits.moves : limits.moves - 1;
  const int depth = stones_in(prefix);
  std::uint64_t work = 1;
  for (int colour = 0; colour < 2; ++colour) {
    int start = 0;
    int placed = 0;
    for (int place = colour; place < places; place += 2) {
      if (place < depth) {
        start = stone_in(prefix, place) + 1;
      } else {
        work = work * std::max(0, limits.cells[place] - start - placed) / (placed + 1);
        ++placed;
      }
    }
  }
  return work + 1;
}

}  // namespace

Division::Division(const Plan& plan) {
  for (const Ending& ending : plan.rule.endings()) {
    const rules::Limits limits(ending);
    prefixes_.push_back(enumerate::list_prefixes(ending, plan.depths[prefixes_.size()].walked));
    sizes_.push_back(prefixes_.back().size());
    for (const Key prefix : prefixes_.back()) {
      work_before_.push_back(work_before_.back() + work_under(limits, prefix, !plan.by.empty()));
    }
  }
  // Each task gets an even share of the work that is left, and at least one prefix.
  const std::uint64_t prefixes = work_before_.size() - 1;
  for (std::uint64_t left = plan.tasks; left > 0; --left) {
    const std::uint64_t start = task_starts_.back();
    const std::uint64_t goal =
        work_before_[start] + (work_before_.back() - work_before_[start]) / left;
    const std::uint64_t end =
        std::ranges::upper_bound(work_before_, goal) - work_before_.begin() - 1;
    task_starts_.push_back(std::min(std::max(end, start + 1), prefixes - (left - 1)));
  }
}

std::pair<Slice, double> Division::prefix_at(double where) const {
  const auto total = static_cast<double>(work_before_.back());
  const auto end = std::upper_bound(work_before_.begin(), work_before_.end() - 1,
                                    static_cast<std::uint64_t>(where * total));
  const std::uint64_t prefix = end - work_before_.begin() - 1;
  return {slices_of(sizes_, prefix, prefix + 1).front(),
          static_cast<double>(*end - work_before_[prefix]) / total};
}

}  // namespace jouseki::run
