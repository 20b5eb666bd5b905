// The columns in which a table that we write says what its rows are for.
//
// A table for renju on the usual board has none, which is also how other programs write theirs.
#pragma once

#include <optional>
#include <string>

#include "scores/ruleset.h"

namespace jouseki::score_files {

using namespace scores;

struct ContextColumns {
  // A table without scores has no game.
  ContextColumns(const Rule& rule, std::optional<Ruleset> ruleset) {
    if (ruleset && (ruleset != Ruleset::renju || ruleset != ruleset_of(rule))) {
      header += ",game";
      cells.append(",").append(name_of(*ruleset));
    }
    if (rule.board() != Board()) {
      header += ",board";
      cells.append(",").append(std::to_string(rule.board().size()));
    }
  }

  // Each is the end of a line, from its first comma, without the newline.
  std::string header;
  std::string cells;
};

}  // namespace jouseki::score_files
