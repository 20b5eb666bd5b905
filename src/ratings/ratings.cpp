#include "ratings/ratings.h"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <utility>

namespace jouseki::ratings {

Ratings::Ratings(std::vector<Entry> entries) : entries_(std::move(entries)) {
  if (!std::ranges::is_sorted(entries_, {}, &Entry::key)) {
    std::ranges::sort(entries_, {}, &Entry::key);
  }
  assert(std::ranges::adjacent_find(entries_, {}, &Entry::key) == entries_.end());
}

std::optional<Score> Ratings::find(Key key) const {
  const auto found = std::ranges::lower_bound(entries_, key, {}, &Entry::key);
  if (found == entries_.end() || found->key != key) return {};
  return found->score;
}

void Ratings::overlay(Ratings upper) {
  origin_.overlay(upper.origin_);
  const std::vector<Entry> lower = std::exchange(entries_, std::move(upper.entries_));
  if (lower.empty()) return;
  std::vector<Entry> both;
  // Of two entries with one key, a union takes that of its first range.
  std::ranges::set_union(entries_, lower, std::back_inserter(both), {}, &Entry::key, &Entry::key);
  entries_ = std::move(both);
}

}  // namespace jouseki::ratings
