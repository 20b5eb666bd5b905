#include "cli/options/game_options.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/units.h"
#include "cli/hints.h"
#include "rules/names.h"

namespace jouseki::cli {

void GameOptions::declare(Options& options) {
  options.ratings(sources, "Scores for Black");
  options.margin(margin);
  options.symmetry(symmetry);
  options.input_format(sources.format,
                       "The ratings' format: csv, xy, offset, hdf5, db or lib (told from each)");
  options.encoding(sources.encoding);
  options.board(board);
}

void GameOptions::require_ratings(const std::string& command) const {
  if (!sources.paths.empty()) return;
  throw InputError(fmt::format("--ratings is required\nSee 'jouseki {} --help'.", command));
}

scores::Table GameOptions::read_scores(std::span<const Rule> rules) const {
  check_one_standard_input({sources.paths});
  return score_files::read_scores(sources, rules, margin, warn);
}

std::vector<Rule> GameOptions::parse_rules(const std::vector<std::string>& names) const {
  std::vector<Rule> rules;
  rules.reserve(names.size());
  for (const std::string& name : names) rules.push_back(Rule::parse(name, board));
  return rules;
}

Json GameOptions::terms_as_json(const scores::Origin& scores) const {
  return {{"margin", margin},
          {"symmetry", name_of(symmetry)},
          {"scored_by", scores.layers.empty() ? Json() : Json(scores.summary())}};
}

std::string GameOptions::terms() const {
  return fmt::format("Even is a score within {} of zero, and offers differ by {} symmetry.",
                     with_commas(margin), name_of(symmetry));
}

std::string short_name(const std::string& typed, const Rule& rule) {
  return rules::title_of(typed, rule).value_or(printable(typed));
}

}  // namespace jouseki::cli
