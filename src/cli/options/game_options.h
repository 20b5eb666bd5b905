// The options of every command that plays the opening game.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/command.h"
#include "report/json.h"

namespace jouseki::cli {

struct GameOptions {
  score_files::Options sources;
  int margin = scores::kDefaultMargin;
  protocol::OfferSymmetry symmetry = protocol::OfferSymmetry::shape;
  Board board;

  void declare(Options& options);
  // Throws InputError unless there are some. The name is the command's.
  void require_ratings(const std::string& command) const;
  scores::Table read_scores(std::span<const Rule> rules) const;

  std::vector<Rule> parse_rules(const std::vector<std::string>& names) const;

  // The margin and the symmetry, as keys and as a sentence. The keys also say whose the scores are.
  Json terms_as_json(const scores::Origin& scores) const;
  std::string terms() const;
};

// For a table: the rule's name as people write it, or else the notation as it was typed.
std::string short_name(const std::string& typed, const Rule& rule);

}  // namespace jouseki::cli
