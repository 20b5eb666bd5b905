// A position, with its canonical form, its openings and its place in a rule.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "board/openings.h"
#include "jouseki/rule.h"
#include "report/json.h"

namespace jouseki::report {

class PositionFacts {
 public:
  PositionFacts(const Position& position, std::optional<Rule> rule);

  Json to_json() const;
  std::string to_text(const std::string& typed_rule) const;

 private:
  // Whether the position is a variant of the rule, and if not, why not.
  std::string standing(const Rule& rule) const;

  Position position_;
  std::optional<Rule> rule_;
  std::vector<Opening> openings_;  // that it belongs to
  // These two are set if it is one of the rule's variants.
  std::optional<Position> stored_;
  std::optional<std::uint64_t> row_;
};

}  // namespace jouseki::report
