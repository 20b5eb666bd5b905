// The rules that have names, with their counts on one board.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "jouseki/rule.h"
#include "report/json.h"

namespace jouseki::report {

class NamedRules {
 public:
  explicit NamedRules(Board board);

  const std::vector<std::pair<std::string, Rule>>& all() const { return rules_; }
  // The names of the rules that are left out, as they do not fit on the board.
  const std::vector<std::string>& too_large() const { return too_large_; }
  Json to_json() const;
  std::string to_text() const;

 private:
  Board board_;
  std::vector<std::pair<std::string, Rule>> rules_;
  std::vector<std::string> too_large_;
};

}  // namespace jouseki::report
