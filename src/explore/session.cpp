#include "explore/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "base/units.h"

namespace jouseki::explore {

// Each keeps a tree, so that a player can go back and forth between a few rules at no cost.
constexpr std::size_t kMostSubjects = 4;

Session::Session(Setup setup) : setup_(std::move(setup)) {
  if (setup_.engine) {
    searcher_ = std::make_unique<Searcher>(std::move(*setup_.engine), setup_.scores);
  }
  Subject& first = subject(Rule::parse(setup_.rule, setup_.board), setup_.trust.margin);
  if (setup_.library && first.analyst.game().unscored() == 0) {
    first.holes = setup_.library->holes(first.analyst, setup_.obvious);
  }
}

Subject& Session::subject(const Rule& rule, int margin) {
  const auto found = std::ranges::find_if(subjects_, [&](const Subject& kept) {
    return kept.rule() == rule && kept.analyst.trust().margin == margin;
  });
  if (found != subjects_.end()) {
    subjects_.splice(subjects_.begin(), subjects_, found);
    return subjects_.front();
  }
  if (has_scores_for(rule)) check_agreement(rule, margin);
  if (subjects_.size() == kMostSubjects) subjects_.pop_back();
  subjects_.emplace_front(rule, setup_, has_scores_for(rule) ? setup_.scores : no_scores_, margin);
  subjects_.front().analyst.value_every_step();
  return subjects_.front();
}

std::string Session::describe_scores(const Subject& subject) const {
  if (!has_scores_for(subject.rule())) {
    return fmt::format("This rule has no scores here, as it is for {} and they are for {}. {}",
                       in_words(scores::ruleset_of(subject.rule())), in_words(setup_.ruleset),
                       setup_.getting_scores);
  }
  const scores::Origin& of_files = setup_.scores.origin();
  std::string text = of_files.layers.empty() ? "" : of_files.summary();
  if (!of_engine_.layers.empty()) text += " The engine's scores: " + of_engine_.sources() + '.';
  if (const std::uint64_t unscored = subject.analyst.game().unscored();
      unscored > 0 && !searcher_) {
    text += fmt::format(" Scores are missing for {} of this rule. {}", counted(unscored, "variant"),
                        setup_.getting_scores);
  }
  return std::string(trimmed(text));
}

std::optional<Searcher::Status> Session::search(const Subject& subject, Task task) {
  if (!searcher_ || !has_scores_for(subject.rule())) return {};
  task.name +=
      fmt::format(" under {} at {}", subject.rule().to_string(), subject.analyst.trust().margin);
  auto [entries, status] = searcher_->attend_to(std::move(task));
  for (const scores::Entry& entry : entries) take_in(entry);
  of_engine_ = status.origin;
  return status;
}

bool Session::has_scores_for(const Rule& rule) const {
  return setup_.serves_any_rule || scores::ruleset_of(rule) == setup_.ruleset;
}

// The files were checked only for the command line's rule and margin.
void Session::check_agreement(const Rule& rule, int margin) const {
  for (const auto& [key, low, high] : setup_.scores.disagreements()) {
    if (low.verdict(margin) == high.verdict(margin)) continue;
    const Position position = Position::from_key(key, setup_.board);
    if (!rule.contains(position)) continue;
    throw InputError(fmt::format(
        "with a margin of {} the scores contradict themselves: {} is {} in one place, but {} in "
        "another",
        margin, position.to_string(), in_words(low.verdict(margin)),
        in_words(high.verdict(margin))));
  }
}

void Session::take_in(const scores::Entry& entry) {
  const bool is_new = !setup_.scores.find(entry.key);
  setup_.scores.set(entry.key, entry.score);
  for (Subject& kept : subjects_) {
    if (!has_scores_for(kept.rule())) continue;
    kept.analyst.notice(entry.key, is_new);
    if (!is_new) kept.holes.reset();
  }
}

}  // namespace jouseki::explore
