// The options of every command that plays the opening game.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/options/options.h"
#include "report/game/terms.h"

namespace jouseki::cli {

struct GameOptions {
  score_files::Options score_files;
  int margin = scores::kDefaultMargin;
  protocol::OfferSymmetry symmetry = protocol::OfferSymmetry::shape;
  Board board;

  void declare(Options& options);
  // Throws InputError unless --ratings was given to the command of that name.
  void require_ratings(const std::string& command) const;
  scores::Table read_scores(std::span<const Rule> rules) const;
  // What --input-format says of a command's other files. A format that scores can be in is that of
  // the ratings, if there are any. One that says only where pairs of numbers are counted from is
  // for both. Any other is taken away from the ratings.
  std::optional<importing::Format> take_format_of_games();

  std::vector<Rule> parse_rules(const std::vector<std::string>& names) const;

  report::Terms terms(const scores::Table& scores) const {
    return {margin, symmetry, scores.origin()};
  }
};

}  // namespace jouseki::cli
