#include "game/game.h"

#include <fmt/format.h>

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

Game::Game(const Rule& rule, protocol::OfferSymmetry symmetry, const scores::Table& scores)
    : tree_(rule, symmetry), scores_(scores), unscored_(count_variants(rule) - scores.count(rule)) {
  for (const Ending& ending : rule.endings()) ends_after_[ending.moves()] = true;
  if (unscored_ == 0) return;
  scores.for_each([this](Key key, const scores::Score&) {
    if (ends_after_[stones_in(key)]) mark_positions_before(key);
  });
}

void Game::notice_new_score(Key position) {
  if (!rule().contains(Position::from_key(position, rule().board()))) return;
  --unscored_;
  mark_positions_before(position);
}

void Game::mark_positions_before(Key position) {
  for_each_position_before(position, [this](Key before) {
    if (before_scores_.insert(before).second) mark_positions_before(before);
  });
}

void check_scored(const Game& game) {
  if (game.unscored() == 0) return;
  const Rule& rule = game.rule();
  throw TypedError(
      Unscored{rule, game.scores().files_for(rule)},
      fmt::format("the ratings have no score for {} of the {} of {}, such as:{}",
                  with_commas(game.unscored()), counted(count_variants(rule), "variant"),
                  rule.to_string(), a_few_unscored(rule, game.scores())));
}

}  // namespace jouseki::game
