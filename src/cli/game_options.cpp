#include "cli/game_options.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/units.h"
#include "cli/hints.h"
#include "rules/names.h"

namespace jouseki::cli {

void GameOptions::declare(Options& options, const std::string& usual_symmetry) {
  options.ratings(sources, "Scores for Black");
  options.margin(margin);
  options.symmetry(sameness, usual_symmetry);
  options.input_format(sources.format,
                       "The ratings' format: csv, hdf5, db or lib (told from each)");
  options.encoding(sources.encoding);
  options.board(board);
}

void GameOptions::require_ratings(const std::string& command) const {
  if (!sources.paths.empty()) return;
  throw InputError(fmt::format("--ratings is required\nSee 'jouseki {} --help'.", command));
}

ratings::Ratings GameOptions::read_ratings() const {
  check_one_standard_input({sources.paths});
  return ratings::read_ratings(sources, board, margin, warn);
}

std::vector<Rule> GameOptions::parse_rules(const std::vector<std::string>& names) const {
  std::vector<Rule> rules;
  rules.reserve(names.size());
  for (const std::string& name : names) rules.push_back(Rule::parse(name, board));
  return rules;
}

Json GameOptions::terms_as_json() const {
  return {{"margin", margin}, {"symmetry", name_of(sameness_or_shape())}};
}

std::string GameOptions::terms() const {
  return fmt::format("Even is a score within {} of zero, and offers differ by {} symmetry.",
                     with_commas(margin), name_of(sameness_or_shape()));
}

std::string named(const std::string& typed, const Rule& rule) {
  if (!rules::notation_for(typed)) return rule.to_string();
  return fmt::format("{}: {}", printable(typed), rule.to_string());
}

}  // namespace jouseki::cli
