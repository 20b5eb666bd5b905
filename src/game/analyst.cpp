#include "game/analyst.h"

#include <set>

#include "game/visited.h"

namespace jouseki::game {
namespace {

void add_with_all_before(Key position, std::set<Key>& positions) {
  if (!positions.insert(position).second) return;
  for_each_position_before(position, [&](Key before) { add_with_all_before(before, positions); });
}

// From the last moves back, so that each search finds exact values one step on.
void value_from(const Node& node, PointsSolver& solver, Visited& visited) {
  const Tree& tree = solver.tree();
  if (tree.machine().finished(node) || !visited.is_new(into(node), Player::first)) return;
  if (stones_in(node.position) + 1 < tree.rule().moves()) {
    tree.for_each_edge(node, [&](const Edge& edge) { value_from(edge.to, solver, visited); });
  }
  solver.range(node, Player::first);
}

}  // namespace

Analyst::Analyst(const Rule& rule, protocol::OfferSymmetry symmetry, const scores::Table& scores,
                 const Trust& trust)
    : game_(rule, symmetry, scores),
      trust_(trust),
      reviewer_(game_, trust),
      at_worst_(game_, in_points(game_, trust).at_worst()),
      counts_on_one_truth_(in_points(game_, trust).ranges == Evaluator::Ranges::one_truth) {}

Advice Analyst::advise(const protocol::State& state, Lines lines) {
  Advice advice = advice_by(reviewer_.solver(), trust_, state, lines);
  if (advice.is_sure() || !counts_on_one_truth_) return advice;
  return advice_by(at_worst_, trust_, state, lines);
}

void Analyst::notice(Key position, bool is_new) {
  if (is_new) game_.notice_new_score(position);
  std::set<Key> stale;
  add_with_all_before(position, stale);
  for (const Key key : stale) {
    reviewer_.solver().forget(key);
    at_worst_.forget(key);
  }
}

void Analyst::value_every_step() {
  if (game_.unscored() > 0) return;
  Visited visited;
  value_from(game_.tree().root(), reviewer_.solver(), visited);
}

}  // namespace jouseki::game
