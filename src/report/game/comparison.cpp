#include "report/game/comparison.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <span>

#include "base/units.h"

namespace jouseki::report {
namespace {

using Rules = std::vector<ComparedRule>;
using Figure = std::optional<double>;

// Stones with no wider gap than this count as one group.
constexpr int kCloseGap = 3;

// Such as "A, B and C".
std::string joined(std::span<const std::string> names) {
  if (names.size() == 1) return names.front();
  return fmt::format("{} and {}", fmt::join(names.first(names.size() - 1), ", "), names.back());
}

std::string whole_number(double figure) { return with_commas(static_cast<std::uint64_t>(figure)); }
std::string percent(double figure) { return fmt::format("{:.0f}%", 100 * figure); }

// Gives the least and the greatest of a figure, among the rules that have it, after `subject`.
void add_extremes(std::vector<std::string>& sentences, const Rules& rules, std::string_view subject,
                  const std::function<Figure(const ComparedRule&)>& figure_of,
                  std::string (*text_of)(double)) {
  std::map<double, std::vector<std::string>> names;
  for (const ComparedRule& rule : rules) {
    if (const Figure figure = figure_of(rule)) names[*figure].push_back(rule.name);
  }
  if (names.empty()) return;
  const auto phrase = [&](const auto& end) {
    return text_of(end.first) + " under " + joined(end.second);
  };
  sentences.push_back(names.size() == 1
                          ? fmt::format("{} is {}.", subject, phrase(*names.begin()))
                          : fmt::format("{} runs from {} to {}.", subject, phrase(*names.begin()),
                                        phrase(*names.rbegin())));
}

void add_fairness(std::vector<std::string>& sentences, const Rules& rules, int margin) {
  std::map<std::string, std::vector<std::string>> names;  // by the winner
  for (const ComparedRule& rule : rules)
    names[name_of_winner(rule.found).value_or("")].push_back(rule.name);
  if (const auto fair = names.extract("none")) {
    sentences.push_back(fmt::format(
        "{} {} fair: neither player can force a score beyond the margin of {}.",
        joined(fair.mapped()), fair.mapped().size() == 1 ? "is" : "are", with_commas(margin)));
  }
  for (const auto& [winner, of] : names) {
    sentences.push_back(
        winner.empty()
            ? fmt::format("The scores do not settle who can force a win under {}.", joined(of))
            : fmt::format("Under {} the {} player can force a win, so nothing is playable.",
                          joined(of), winner));
  }
}

// The most moves for which every fair rule is settled.
int common_depth(const Rules& rules) {
  int depth = kMaxMoves + 1;
  for (const ComparedRule& rule : rules) {
    if (!rule.found.solved.value.is_even()) continue;
    depth = std::min({depth, rule.found.solved.play.settled_moves(),
                      static_cast<int>(rule.found.depths.size())});
  }
  return depth > kMaxMoves ? 0 : depth;
}

// Null unless the rule is fair, and has such positions.
const game::Depth* depth_of(const ComparedRule& rule, int moves) {
  if (!rule.found.solved.value.is_even() || moves > std::ssize(rule.found.depths)) return nullptr;
  const std::optional<game::Depth>& depth = rule.found.depths[moves - 1];
  return depth && depth->positions > 0 ? &*depth : nullptr;
}

void add_depths(std::vector<std::string>& sentences, const Rules& rules) {
  const auto positions_after = [](int moves) {
    return [moves](const ComparedRule& rule) {
      const game::Depth* depth = depth_of(rule, moves);
      return depth != nullptr ? Figure(depth->positions) : std::nullopt;
    };
  };
  if (std::ranges::any_of(
          rules, [](const ComparedRule& rule) { return rule.found.rule.squares()[0] > 1; })) {
    add_extremes(sentences, rules, "The number of different first moves that keep the game even",
                 positions_after(1), whole_number);
  }
  const int moves = common_depth(rules);
  if (moves < 2) return;
  if (std::ranges::any_of(rules, [](const ComparedRule& rule) { return !rule.found.playable(); })) {
    add_extremes(sentences, rules,
                 fmt::format("After {} moves of even play, the number of positions", moves),
                 positions_after(moves), whole_number);
  }
  const auto close_share = [moves](const ComparedRule& rule) -> Figure {
    const game::Depth* depth = depth_of(rule, moves);
    if (depth == nullptr) return {};
    std::uint64_t close = 0;
    for (const auto& [gap, positions] : depth->by_gap) close += gap <= kCloseGap ? positions : 0;
    return static_cast<double>(close) / static_cast<double>(depth->positions);
  };
  // Central squares keep nearly all stones together, and then there is nothing to compare.
  constexpr double kNearlyAll = 0.95;
  if (std::ranges::all_of(rules, [&](const ComparedRule& rule) {
        return close_share(rule).value_or(1) > kNearlyAll;
      }))
    return;
  add_extremes(sentences, rules,
               fmt::format("After {} moves, the share of positions in which no stones lie more "
                           "than {} points from all the rest",
                           moves, kCloseGap),
               close_share, percent);
}

}  // namespace

std::optional<std::string> name_of_winner(const game::Findings& found) {
  if (const auto winner = found.solved.winner()) return std::string(name_of(*winner));
  return found.solved.value.is_even() ? std::optional("none") : std::nullopt;
}

std::string or_unknown(std::optional<std::uint64_t> figure) {
  return figure ? with_commas(*figure) : "?";
}

std::vector<std::string> what_figures_show(const Rules& rules, int margin) {
  std::vector<std::string> sentences;
  add_fairness(sentences, rules, margin);
  const auto if_fair = [](auto figure_of) {
    return [figure_of](const ComparedRule& rule) -> Figure {
      return rule.found.solved.value.is_even() ? figure_of(rule) : std::nullopt;
    };
  };
  add_extremes(sentences, rules, "The number of playable variants",
               if_fair([](const ComparedRule& rule) { return Figure(rule.found.playable()); }),
               whole_number);
  add_depths(sentences, rules);
  add_extremes(sentences, rules, "The number of variants to learn for both seats",
               if_fair([](const ComparedRule& rule) {
                 return rule.survey ? Figure(rule.survey->figures.both_seats) : std::nullopt;
               }),
               whole_number);
  add_extremes(sentences, rules, "The share of openings that a beginner loses to an expert",
               if_fair([](const ComparedRule& rule) {
                 return rule.survey ? Figure(rule.survey->by_ability.front().lost) : std::nullopt;
               }),
               percent);
  return sentences;
}

// Two rules are alike in effort if their least, middle and greatest efforts are the same.
std::optional<std::string> unlike_effort(const Rules& rules) {
  std::map<std::string, std::vector<std::string>> names;  // by their efforts
  for (const auto& [name, found, efforts, survey] : rules) {
    if (efforts.total() == 0) continue;
    const std::string least = to_string(efforts.counts().front().effort);
    names[efforts.counts().size() == 1
              ? least
              : fmt::format("{} to {}, with a median of {}", least,
                            to_string(efforts.counts().back().effort), to_string(efforts.median()))]
        .push_back(name);
  }
  if (names.size() < 2) return {};
  std::string text =
      "These rules rest on scores of unlike effort, which may explain some of their differences.";
  for (const auto& [efforts, of] : names)
    text += fmt::format(" The scores of {} come from {}.", joined(of), efforts);
  return text;
}

}  // namespace jouseki::report
