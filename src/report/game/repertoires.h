// The sizes of the repertoires for one rule.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/repertoire/repertoire.h"
#include "report/game/terms.h"

namespace jouseki::report {

struct RepertoireTable {
  Json to_json() const;
  std::string to_text(const std::string& typed_rule) const;
  // Why a seat has no repertoire, in a clause.
  std::string why_none() const;
  // What a file of these variants holds, in a phrase. `score_files` names the files of the scores.
  std::string description(const std::string& score_files) const;

  Rule rule;
  Terms terms;
  std::vector<protocol::Player> seats;  // that were asked for
  std::optional<int> obvious;
  std::optional<int> error;  // if some scores are still in doubt
  game::Repertoires found;
};

}  // namespace jouseki::report
