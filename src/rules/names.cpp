#include "rules/names.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace jouseki::rules {
namespace {

std::string soosyrv(std::string_view offers) {
  return fmt::format("(1,3,5,15,15)-<0,0,0,{}> N-5th-moves", offers);
}

std::string taraguchi(std::string_view offers) {
  return fmt::format("(1,3,5,7,9)-<0,0,0,{}> 5-swap anywhere", offers);
}

}  // namespace

const std::vector<NamedRule>& named_rules() {
  static const std::vector<NamedRule> kRules = {
      {"rule-3", "(1,3,5,7,9) 5-swap"},
      {"tarannikov", "(1,3,5,7,9) 5-swap"},
      {"rule-4", "(1,3,5,7,9)-<0,0,0,5> 5-swap"},
      {"rule-8", "(1,3,5,5,15)-<0,0,0,3> N-5th-moves"},
      {"rule-10", "(15,15,15) 5-swap"},
      {"rule-13", "(1,3,5,15,15) N-5th-moves"},
      {"rule-14", "(1,3,5,15,15)-<0,0,0,5> N-5th-moves"},
      {"rule-21", "(1,5,9,5,9) 5-swap"},
      {"rule-23", "(7,7,7,7,7) 5-swap"},
      {"rule-24", "(1,3,7,15,15)-<0,0,0,12> N-5th-moves"},
      {"rule-25", "(15,15,15,15) 5-swap"},
      {"rule-28", "(1,3,5,7,15) N-5th-moves"},
      {"rule-29", "(1,3,5,15,15)-<0,0,0,4> N-5th-moves"},
      {"free-renju", "(15,15,15,15,15) 5-swap"},
      {"free-renju-single", "(15,15,15,15,15)-<1,4,1,4> 5-swap"},
      {"soosyrv-8", soosyrv("8")},
      {"taraguchi-10", taraguchi("10")},
      {"rif", "(1,3,5,15,15) rif"},
      {"old-rif", "(1,3,5,15,15) rif"},
      {"yamaguchi", "(1,3,5,15,15) yamaguchi"},
      {"swap2", "(15,15,15,15,15) swap2"},
  };
  return kRules;
}

std::optional<std::string> notation_for(std::string_view name) {
  const std::string wanted = squeeze(name);
  for (const NamedRule& rule : named_rules()) {
    if (squeeze(rule.name) == wanted) return rule.notation;
  }
  const std::string_view family = before_all(wanted, is_digit);
  const std::string number = wanted.substr(family.size());
  // Without a number, each is its author's first form of the rule.
  if (family == "soosyrv" || family == "soosorv") return soosyrv(number.empty() ? "4" : number);
  if (family == "taraguchi") return taraguchi(number.empty() ? "5" : number);
  return {};
}

std::optional<std::string> nearest_rule_name(std::string_view name) {
  std::vector<std::string> names;
  for (const NamedRule& rule : named_rules()) names.push_back(squeeze(rule.name));
  const auto meant = likely_meant(squeeze(name), names);
  return meant ? std::optional(named_rules()[*meant].name) : std::nullopt;
}

std::string_view name_of(Protocol protocol) {
  constexpr std::array kNames = {"5-swap", "N-5th-moves", "rif", "yamaguchi", "swap2"};
  return kNames[static_cast<int>(protocol)];
}

std::string squeeze(std::string_view text) {
  std::string squeezed = without_accents(fold(text));
  std::erase_if(squeezed, is_among(" -_"));
  return squeezed;
}

}  // namespace jouseki::rules
