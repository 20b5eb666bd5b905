#include "scores/table.h"

#include <algorithm>
#include <utility>

namespace jouseki::scores {

std::uint64_t Table::count(const Rule& rule) const {
  return count(rule, [](const Score&) { return true; });
}

EffortTally Table::efforts(const Rule& rule) const {
  EffortTally tally;
  count(rule, [&](const Score& score) {
    tally.add(score.effort);
    return true;
  });
  return tally;
}

Parts Table::parts() const {
  Parts found;
  for_each([&](Key, const Score& score) { found |= Parts::of(score); });
  return found;
}

void Table::set(std::span<const Entry> entries) {
  constexpr std::size_t kAhead = 16;
  if (size() == 0) reserve(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i + kAhead < entries.size()) scores_.prefetch(entries[i + kAhead].key);
    set(entries[i].key, entries[i].score);
  }
}

void Table::overlay(Table upper) {
  files_.insert(files_.end(), upper.files_.begin(), upper.files_.end());
  disagreements_.insert(disagreements_.end(), upper.disagreements_.begin(),
                        upper.disagreements_.end());
  origin_.overlay(upper.origin_);
  if (size() == 0) {
    scores_ = std::move(upper.scores_);
    efforts_ = std::move(upper.efforts_);
    effort_numbers_ = std::move(upper.effort_numbers_);
    return;
  }
  // The upper scores come in the order of their hashes, and would crowd a map that had to grow.
  reserve(size() + upper.size());
  upper.for_each([this](Key key, const Score& score) { set(key, score); });
}

std::vector<std::string> Table::files_for(const Rule& rule) const {
  std::vector<std::string> paths;
  for (const File& file : files_) {
    if (std::ranges::count(file.rules, rule) > 0) paths.push_back(file.path);
  }
  return paths;
}

Table::Packed Table::pack(const Score& score) {
  const auto [nodes, milliseconds] = score.effort;
  const auto [entry, is_new] = effort_numbers_.try_emplace({nodes, milliseconds}, efforts_.size());
  if (is_new) efforts_.push_back(score.effort);
  return {score.value, score.is_verdict ? 1U : 0U, entry->second};
}

}  // namespace jouseki::scores
