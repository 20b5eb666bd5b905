#include "game/solver.h"

#include <algorithm>

namespace jouseki::game {
namespace {

// Whether the player who decides only sets a position up, which the other may then swap.
bool is_before_swap(const protocol::Machine& machine, protocol::Turn turn) {
  const Colour own = machine.to_act(turn);
  for (; !machine.finished(turn); ++turn.stage) {
    const protocol::Stage& stage = machine.stage(turn);
    if (stage.by != own) return stage.action == Action::swap;
    if (stage.action != Action::place && stage.action != Action::declare) break;
  }
  return false;
}

}  // namespace

Solver::Solver(const Game& game, Evaluator evaluator)
    : game_(game), tree_(game.tree()), evaluator_(std::move(evaluator)) {
  for (protocol::Turn turn; !tree_.machine().finished(turn); ++turn.stage) {
    before_swap_.push_back(is_before_swap(tree_.machine(), turn));
  }
}

std::optional<Player> Solver::winner() {
  for (const Player player : {Player::first, Player::second}) {
    if (least(tree_.root(), player) > 0) return player;
  }
  return {};
}

void Solver::prefetch(const Node& node) const {
  if (tree_.machine().stage(node).places() &&
      stones_in(node.position) + 1 == tree_.rule().moves()) {
    evaluator_.prefetch(tree_.stones(node));
  }
}

int Solver::least(const Node& node, Colour colour) {
  const protocol::Machine& machine = tree_.machine();
  if (machine.finished(node)) return range(node.position, colour, node.last_stone).low;
  if (evaluator_.all_sure && colour == Colour::white) return -least(node, Colour::black);
  if (!machine.stage(node).places()) return search(node, colour);
  KeyMap<int>& known = placings_[{node.declared, colour}];
  if (const int* value = known.find(node.position)) return *value;
  return known.insert(node.position, search(node, colour)).first;
}

int Solver::least(const Edge& edge, Player player) {
  if (edge.action != Action::offer) return least(edge.to, player);
  const protocol::Machine& machine = tree_.machine();
  const auto [tallies, is_new] = offers_.insert(edge.to.position);
  if (is_new) {
    tallies.uncounted = tree_.stones(edge.to);
    evaluator_.prefetch(tallies.uncounted);
  }

  const bool offers = player == machine.to_decide(edge.to);
  const Tally& tally = offers ? tallies.low : tallies.high;
  const int stones = machine.stones_to_offer(edge.to);
  while (tally.wins() < stones && !tallies.uncounted.empty()) {
    count_next_class(tallies, machine.to_act(edge.to));
  }
  return offers ? tally.nth_best(stones) : -tally.nth_best(stones);
}

int Solver::search(const Node& node, Colour colour) {
  const protocol::Machine& machine = tree_.machine();
  // Whoever decides wants `sign` times the value to be high.
  const int sign = machine.to_act(node) == colour ? 1 : -1;
  // Nobody can be sure of a win that the other player may swap into.
  const int most = before_swap_[node.stage] && (sign > 0 || evaluator_.all_sure) ? 0 : 1;
  int best = -1;
  const auto settles_it = [&](const Edge& edge) {
    best = std::max(best, sign * least(edge, node.holder(colour)));
    return best >= most;
  };
  // The opponent needs only one variant with no score to leave the value unsure. Most of those lie
  // far from the centre, so the outermost stone is tried before the others are listed.
  const bool try_far_out = sign < 0 && game_.unscored() > 0 && machine.stage(node).places();
  if (try_far_out && settles_it(tree_.outermost_edge(node))) return sign * best;
  prefetch(node);
  tree_.any_edge(node, settles_it);
  return sign * best;
}

void Solver::count_next_class(Tallies& tallies, Colour own) const {
  Range best = kLoss;
  do {
    const Stone& stone = tallies.uncounted.front();
    best = better_of(best, range(stone.position, own, stone.number));
    tallies.uncounted = tallies.uncounted.subspan(1);
  } while (!tallies.uncounted.empty() && !tallies.uncounted.front().starts_class);
  tallies.low.add(best.low);
  tallies.high.add(best.high);
}

}  // namespace jouseki::game
