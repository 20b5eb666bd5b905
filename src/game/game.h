// The opening game of one rule: its tree, and a table in which the scores of its leaves are looked
// up. The scores are never copied, so one table can serve many games.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "game/tree.h"
#include "scores/table.h"

namespace jouseki::game {

class Game {
 public:
  // The table must outlive it.
  Game(const Rule& rule, protocol::OfferSymmetry symmetry, const scores::Table& scores);

  const Rule& rule() const { return tree_.rule(); }
  const protocol::Machine& machine() const { return tree_.machine(); }
  const Tree& tree() const { return tree_; }
  const scores::Table& scores() const { return scores_; }

  // The game indexes the table when it is made. Call this for a position that has gained a score
  // since, or the next two will not count it.
  void notice_new_score(Key position);
  // How many of the rule's variants have no score.
  std::uint64_t unscored() const { return unscored_; }
  // False only if no variant after this position has a score. A search need not go on from there,
  // so its cost depends on the scores and not on the size of the rule.
  bool has_scores_after(Key position) const {
    return unscored_ == 0 || before_scores_.find(position) != nullptr;
  }

  // A position in which no opening ends has no score here, even if the table has one.
  std::optional<scores::Score> score(Key position) const {
    return ends_after_[stones_in(position)] ? scores_.find(position) : std::nullopt;
  }
  // The score as a number for one colour, or 0 if there is none.
  std::int64_t points(Key position, Colour colour) const {
    const std::int64_t for_black = score(position).value_or(scores::Score()).value;
    return colour == Colour::black ? for_black : -for_black;
  }
  // Starts to fetch their scores from memory, which makes the look-ups that follow much quicker.
  void prefetch(std::span<const Stone> stones) const {
    for (const Stone& stone : stones) scores_.prefetch(stone.position);
  }

 private:
  void mark_positions_before(Key position);

  Tree tree_;
  const scores::Table& scores_;
  std::array<bool, kMaxMoves + 1> ends_after_{};  // by the number of moves
  std::uint64_t unscored_;
  KeyMap<bool> before_scores_;  // It is empty if every variant has a score.
};

// The cause of an error: some of the rule's variants have no score.
struct Unscored {
  Rule rule;
  std::vector<std::string> files;  // that score some of the other variants
  Position after{};                // Only the variants after this position matter,
  std::optional<int> moves{};      // and only those of this length.
};

// Throws if some variants are Unscored. The message says how many, and shows a few.
void check_scored(const Game& game);

}  // namespace jouseki::game
