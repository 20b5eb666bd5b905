#include "ability/assessment.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/typed_error.h"
#include "game/playable.h"

namespace jouseki::ability {
namespace {

using importing::Warn;

// Far more than anyone studies, and found in a fraction of a second.
constexpr std::uint64_t kPreviewVariants = 1'000'000;

// What there is to know, and what an expert knows of it.
std::pair<Theory, std::optional<Theory>> theories(const AbilityOptions& options,
                                                  const ratings::Ratings& ratings) {
  const auto& [rule, expert_of] = std::tie(options.rule, options.expert_of);
  if (options.ratings.paths.empty()) {
    return {Theory(rule), expert_of ? std::optional(Theory(*expert_of)) : std::nullopt};
  }
  const auto solve = [&](const Rule& one) {
    return game::solve_opening(one, options.sameness, ratings, options.margin);
  };
  game::SolvedOpening solved = solve(rule);
  if (solved.playable.empty()) {
    throw TypedError(
        NothingPlayable(),
        fmt::format("{} has no playable variant to know, as the {} player can force a win with a "
                    "margin of {}",
                    rule.to_string(),
                    solved.winner == game::SolvedOpening::Winner::first ? "first" : "second",
                    options.margin));
  }
  std::optional<Theory> expert;
  if (expert_of) expert.emplace(*expert_of, solve(*expert_of).playable);
  return {Theory(rule, std::move(solved.playable)), std::move(expert)};
}

std::vector<importing::Reading> learn(const std::vector<std::string>& files,
                                      const importing::ReadOptions& options, const Rule& rule,
                                      Repertoire& repertoire, const Warn& warn) {
  const auto add = [&](const Stones& stones, int size) { repertoire.add(stones, size); };
  std::vector<importing::Reading> readings = importing::read_files(files, options, add);
  // A line that breaks off still counts, once it is long enough to hold a variant.
  importing::report_readings(readings, rule.endings().front().moves(), warn);
  return readings;
}

// At least as many as there are after all of their positions.
std::uint64_t next_moves(const Repertoire& repertoire, const Rule& rule) {
  std::uint64_t unfinished = 0;
  repertoire.positions().for_each(
      [&](Key key) { unfinished += stones_in(key) < rule.moves() ? 1 : 0; });
  return unfinished * rule.board().points();
}

}  // namespace

Assessment assess(AbilityOptions options, const Warn& warn) {
  assert(options.shift >= 0 && options.thresholds.beginner_ratio >= 1);
  Assessment result{std::move(options)};
  const AbilityOptions& asked = result.options;
  const Board board = asked.rule.board();
  result.ratings = ratings::read_ratings(asked.ratings, board, asked.margin, warn);
  auto [theory, expert] = theories(asked, result.ratings);

  std::optional<importing::PlayerFilter> player;
  if (asked.player) player.emplace(*asked.player);
  Repertoire repertoire(asked.rule, asked.shift, std::move(expert));
  importing::ReadOptions reading{board, repertoire.max_stones(), player ? &*player : nullptr,
                                 asked.encoding, asked.format};
  result.readings = learn(asked.files, reading, asked.rule, repertoire, warn);
  if (player) {
    result.player = player->found();
    if (const auto namesakes = player->namesakes()) warn({*namesakes});
  }
  result.ability = measure(theory, repertoire);

  if (!asked.versus.empty()) {
    Repertoire theirs(asked.rule, asked.shift);
    reading.player = nullptr;
    result.versus_readings = learn(asked.versus, reading, asked.rule, theirs, warn);
    result.versus_known = measure(theory, theirs).known.variants;
  }
  result.verdict = judge(result.ability, asked.thresholds, result.versus_known);

  const bool knows_all = result.ability.known.variants == result.ability.all.variants;
  if (asked.study != AbilityOptions::Study::none && !knows_all) {
    std::uint64_t limit = kPreviewVariants;
    if (asked.study == AbilityOptions::Study::whole) {
      limit += next_moves(repertoire, asked.rule);
      const std::uint64_t unknown = result.ability.all.variants - result.ability.known.variants;
      if (asked.check_study_size) asked.check_study_size(std::min(limit, unknown));
    }
    result.study = what_to_study(theory, repertoire, limit);
  }
  return result;
}

}  // namespace jouseki::ability
