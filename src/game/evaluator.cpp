#include "game/evaluator.h"

#include <fmt/format.h>

#include <array>

#include "base/typed_error.h"
#include "base/units.h"
#include "jouseki/count.h"
#include "jouseki/variants.h"

namespace jouseki::game {
namespace {

std::string a_few_unscored(const Rule& rule, const scores::Table& scores) {
  struct Enough {};
  int wanted = 3;
  std::string lines;
  try {
    for_each_variant(rule, [&](const Position& variant) {
      if (scores.find(variant.key())) return;
      lines += "\n  " + variant.to_string();
      if (--wanted == 0) throw Enough();
    });
  } catch (const Enough&) {
  }
  return lines;
}

}  // namespace

std::string_view name_of_value(int value) {
  constexpr std::array kNames = {"loss", "even", "win"};
  return kNames[value + 1];
}

std::string to_string(Range range) {
  if (range.is_sure()) return std::string(name_of_value(range.low));
  return fmt::format("{} to {}", name_of_value(range.low), name_of_value(range.high));
}

Evaluator true_evaluator(const Tree& tree, int margin, int error) {
  return {[=](const Rated& variant) { return range_of(variant, margin, error); },
          error == 0 && tree.unscored() == 0};
}

void check_scored(const Tree& tree, std::uint64_t most_unscored) {
  if (tree.unscored() <= most_unscored) return;
  const Rule& rule = tree.rule();
  throw TypedError(
      Unscored{rule, tree.scores().files_for(rule)},
      fmt::format("the ratings have no score for {} of the {} of {}{}, such as:{}",
                  with_commas(tree.unscored()), counted(count_variants(rule), "variant"),
                  rule.to_string(),
                  most_unscored > 0 ? " (the limit is " + with_commas(most_unscored) + ")" : "",
                  a_few_unscored(rule, tree.scores())));
}

}  // namespace jouseki::game
