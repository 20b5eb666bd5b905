#include "scores/table.h"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <utility>

#include "rules/squares.h"

namespace jouseki::scores {

Table::Table(std::vector<Entry> entries) : entries_(std::move(entries)) {
  if (!std::ranges::is_sorted(entries_, {}, &Entry::key)) {
    std::ranges::sort(entries_, {}, &Entry::key);
  }
  assert(std::ranges::adjacent_find(entries_, {}, &Entry::key) == entries_.end());
}

std::optional<Score> Table::find(Key key) const {
  const auto found = std::ranges::lower_bound(entries_, key, {}, &Entry::key);
  if (found == entries_.end() || found->key != key) return {};
  return found->score;
}

bool Table::has_verdicts() const {
  return std::ranges::any_of(entries_, [](const Entry& entry) { return entry.score.is_verdict; });
}

bool Table::cover_some_of(const Rule& rule) const {
  return std::ranges::any_of(rule.endings(), [&](const Ending& ending) {
    const rules::Limits limits(ending);
    return std::ranges::any_of(entries_, [&](const Entry& of) { return limits.admit(of.key); });
  });
}

std::vector<std::string> Table::files_for(const Rule& rule) const {
  std::vector<std::string> paths;
  for (const File& file : files_) {
    if (std::ranges::count(file.rules, rule) > 0) paths.push_back(file.path);
  }
  return paths;
}

void Table::overlay(Table upper) {
  files_.insert(files_.end(), upper.files_.begin(), upper.files_.end());
  origin_.overlay(upper.origin_);
  const std::vector<Entry> lower = std::exchange(entries_, std::move(upper.entries_));
  if (lower.empty()) return;
  std::vector<Entry> both;
  // Of two entries with one key, a union takes that of its first range.
  std::ranges::set_union(entries_, lower, std::back_inserter(both), {}, &Entry::key, &Entry::key);
  entries_ = std::move(both);
}

}  // namespace jouseki::scores
