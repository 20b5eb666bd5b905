// The options of every command that plays the opening game.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/json.h"

namespace jouseki::cli {

struct GameOptions {
  ratings::Sources sources;
  int margin = ratings::kDefaultMargin;
  std::optional<protocol::Sameness> sameness;
  Board board;

  // `usual_symmetry` is for the help.
  void declare(Options& options, const std::string& usual_symmetry = "shape");
  // Throws InputError unless there are some. The name is the command's.
  void require_ratings(const std::string& command) const;
  ratings::Ratings read_ratings() const;

  protocol::Sameness sameness_or_shape() const {
    return sameness.value_or(protocol::Sameness::shape);
  }
  std::vector<Rule> parse_rules(const std::vector<std::string>& names) const;

  // The margin and the symmetry, as keys and as a sentence.
  Json terms_as_json() const;
  std::string terms() const;
};

// Such as "rif: (1,3,5,15,15) rif": the name that was typed, unless that is the notation.
std::string named(const std::string& typed, const Rule& rule);

}  // namespace jouseki::cli
