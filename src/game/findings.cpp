#include "game/findings.h"

#include <algorithm>

#include "board/properties.h"
#include "game/steps.h"

namespace jouseki::game {
namespace {

std::optional<Depth> depth_of(const BestPlay& play, int moves) {
  if (moves > play.settled_moves()) return {};
  Depth depth;
  for (const Key position : play.positions(moves)) {
    ++depth.positions;
    ++depth.by_gap[gap_of(position)];
  }
  return depth;
}

}  // namespace

std::optional<std::uint64_t> Findings::playable() const {
  return solved.play.is_whole() ? std::optional(solved.play.variants().size()) : std::nullopt;
}

std::optional<rules::OpeningSet> Findings::openings() const {
  return solved.play.settled_moves() >= 3 ? std::optional(solved.play.openings()) : std::nullopt;
}

bool Findings::is_settled() const { return solved.play.settled_moves() >= std::ssize(depths); }

Findings examine(const Game& game, const Trust& trust, const Trust& trust_of_play, int depth,
                 IfUnscored if_unscored) {
  const Node root = game.tree().root();
  Findings found{game.rule(),
                 game.unscored(),
                 count_even(game, trust_of_play),
                 solve_opening(game, trust_of_play, depth, if_unscored),
                 PointsSolver(game, in_points(game, trust)).range(root, Player::first),
                 {},
                 {}};
  if (found.solved.winner()) {
    PointsSolver solver(game, in_points(game, trust_of_play));
    found.winning_line = best_line(solver, game.machine().start()).steps;
  }
  for (int moves = 1; moves <= std::min(depth, game.rule().moves()); ++moves) {
    found.depths.push_back(depth_of(found.solved.play, moves));
  }
  return found;
}

}  // namespace jouseki::game
