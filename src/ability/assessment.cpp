#include "ability/assessment.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "game/playable.h"
#include "jouseki/error.h"

namespace jouseki::ability {
namespace {

using Warn = std::function<void(const std::string&)>;

// Far more than anyone studies, and found in a fraction of a second.
constexpr std::uint64_t kPreviewVariants = 1'000'000;

void check(const AbilityOptions& options) {
  if (options.shift < 0) throw InputError("--shift cannot be negative");
  if (options.thresholds.expert_at <= 0 || options.thresholds.expert_at > 1) {
    throw InputError("--expert-at is a share above 0 and up to 1, such as 0.95");
  }
  if (options.thresholds.beginner_ratio < 1) throw InputError("--beginner-ratio is at least 1");
  if (options.player && options.files.empty()) {
    throw InputError("--player picks games from files; name a database or a folder");
  }
  const auto readers = std::ranges::count(options.files, "-") +
                       std::ranges::count(options.versus, "-") + (options.ratings == "-" ? 1 : 0);
  if (readers > 1) throw InputError("standard input can be read only once");
}

// What there is to know, and what an expert knows of it.
std::pair<Theory, std::optional<Theory>> theories(const AbilityOptions& options, const Warn& warn) {
  const auto& [rule, expert_of] = std::tie(options.rule, options.expert_of);
  if (!options.ratings) {
    return {Theory(rule), expert_of ? std::optional(Theory(*expert_of)) : std::nullopt};
  }
  const ratings::Ratings ratings =
      ratings::Ratings::read(*options.ratings, rule.board(), options.margin);
  std::ranges::for_each(ratings.warnings(), warn);
  game::SolvedOpening solved = game::solve_opening(rule, ratings);
  if (solved.playable.empty()) {
    throw InputError(fmt::format(
        "{} has no playable variant to know, as the {} player can force a win with a margin of {}; "
        "try a larger --margin",
        rule.to_string(), solved.winner == game::SolvedOpening::Winner::first ? "first" : "second",
        options.margin));
  }
  std::optional<Theory> expert;
  if (expert_of) expert.emplace(*expert_of, game::solve_opening(*expert_of, ratings).playable);
  return {Theory(rule, std::move(solved.playable)), std::move(expert)};
}

std::vector<importing::Reading> learn(const std::vector<std::string>& files, Board board,
                                      importing::PlayerFilter* player, Repertoire& repertoire,
                                      const Warn& warn) {
  const auto add = [&](const Stones& stones, int size) { repertoire.add(stones, size); };
  std::vector<importing::Reading> readings =
      importing::read_files(files, {board, add, repertoire.max_stones(), player});
  const auto has_game = [](const importing::Reading& r) {
    return r.has_whole_game || r.others_games > 0;
  };
  const bool useless = !files.empty() && std::ranges::none_of(readings, has_game);
  if (useless && readings.size() == 1) {
    throw InputError(fmt::format("{}", fmt::join(readings[0].warnings(), "\n")));
  }
  for (const importing::Reading& reading : readings)
    std::ranges::for_each(reading.warnings(), warn);
  if (useless) throw InputError("no whole game could be read from any of the files");
  return readings;
}

}  // namespace

Assessment assess(AbilityOptions options, const Warn& warn) {
  check(options);
  Assessment result{std::move(options)};
  const AbilityOptions& asked = result.options;
  const Board board = asked.rule.board();
  auto [theory, expert] = theories(asked, warn);

  std::optional<importing::PlayerFilter> player;
  if (asked.player) player.emplace(*asked.player);
  Repertoire repertoire(asked.rule, asked.shift, std::move(expert));
  result.readings = learn(asked.files, board, player ? &*player : nullptr, repertoire, warn);
  if (player) result.player = player->found();
  result.ability = measure(theory, repertoire);

  if (!asked.versus.empty()) {
    Repertoire theirs(asked.rule, asked.shift);
    result.versus_readings = learn(asked.versus, board, nullptr, theirs, warn);
    result.versus_known = measure(theory, theirs).known.variants;
  }
  result.verdict = judge(result.ability, asked.thresholds, result.versus_known);

  const bool knows_all = result.ability.known.variants == result.ability.all.variants;
  if (asked.study != AbilityOptions::Study::none && !knows_all) {
    // A whole list has room for every next move from each of their positions.
    const bool whole = asked.study == AbilityOptions::Study::whole;
    const std::uint64_t room = whole ? repertoire.positions().size() * board.points() : 0;
    result.study = what_to_study(theory, repertoire, kPreviewVariants + room);
  }
  return result;
}

}  // namespace jouseki::ability
