#include "cli/options/game_options.h"

#include <fmt/format.h>

#include <utility>

#include "cli/hints.h"

namespace jouseki::cli {

void GameOptions::declare(Options& options) {
  options.ratings(score_files, "Scores for Black");
  options.margin(margin);
  options.symmetry(symmetry);
  options.input_format(score_files.format,
                       "The ratings' format: csv, xy, offset, hdf5, db or lib (told from each)");
  options.encoding(score_files.encoding);
  options.board(board);
}

void GameOptions::require_ratings(const std::string& command) const {
  if (!score_files.paths.empty()) return;
  throw InputError(fmt::format("--ratings is required\nSee 'jouseki {} --help'.", command));
}

scores::Table GameOptions::read_scores(std::span<const Rule> rules) const {
  check_one_standard_input({score_files.paths});
  return score_files::read_scores(score_files, rules, margin, warn);
}

std::optional<importing::Format> GameOptions::take_format_of_games() {
  using enum importing::Format;
  std::optional<importing::Format>& format = score_files.format;
  if (importing::names_origin(format)) return format;
  const bool holds_scores =
      format == csv || format == hdf5 || format == database || format == renlib;
  return holds_scores && !score_files.paths.empty() ? std::nullopt : std::exchange(format, {});
}

std::vector<Rule> GameOptions::parse_rules(const std::vector<std::string>& names) const {
  std::vector<Rule> rules;
  rules.reserve(names.size());
  for (const std::string& name : names) rules.push_back(Rule::parse(name, board));
  return rules;
}

}  // namespace jouseki::cli
