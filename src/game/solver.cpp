#include "game/solver.h"

#include <algorithm>

namespace jouseki::game {

template <class Scale>
void Minimax<Scale>::prefetch(const Node& node) const {
  if (tree_.machine().stage(node).places() &&
      stones_in(node.position) + 1 == tree_.rule().moves()) {
    evaluator_.prefetch(tree_.stones(node));
  }
}

template <class Scale>
void Minimax<Scale>::forget(Key position) {
  for (auto& [kind, cache] : placings_) {
    if (Range* known = cache.find(position)) *known = kAll;
  }
  for (KeyMap<Count>* cache : {&lows_, &highs_}) {
    if (Count* count = cache->find(position)) *count = {};
  }
}

template <class Scale>
int Minimax<Scale>::least(const Node& node, Colour colour, Range window) {
  const protocol::Machine& machine = tree_.machine();
  if (machine.finished(node)) return range(node.position, colour, node.last_stone).low;
  if (evaluator_.ranges == Evaluator::Ranges::sure && colour == Colour::white) {
    return -least(node, Colour::black, -window);
  }

  KeyMap<Range>* cache =
      machine.stage(node).places() ? &placings_[{node.declared, colour}] : nullptr;
  const Range* cached = cache != nullptr ? cache->find(node.position) : nullptr;
  Range known = cached != nullptr && *cached != kAll ? *cached : before_any_search(node, colour);
  if (known.is_sure() || known.low >= window.high) return known.low;
  if (known.high <= window.low) return known.high;

  window = {std::max(window.low, known.low), std::min(window.high, known.high)};
  const int value = std::clamp(search(node, colour, window), known.low, known.high);
  if (value > window.low) known.low = value;
  if (value < window.high) known.high = value;
  if (cache != nullptr) cache->insert(node.position).first = known;
  return value;
}

template <class Scale>
int Minimax<Scale>::least(const Edge& edge, Player player, Range window) {
  if (edge.action != Action::offer) return least(edge.to, edge.to.colour_of(player), window);
  if (player == tree_.machine().to_decide(edge.to)) {
    return nth_best_class(edge.to, End::low, window.high);
  }
  const bool sure = evaluator_.ranges == Evaluator::Ranges::sure;
  return -nth_best_class(edge.to, sure ? End::low : End::high, -window.low);
}

template <class Scale>
int Minimax<Scale>::search(const Node& node, Colour colour, Range window) {
  const bool decides = tree_.machine().to_act(node) == colour;
  int best = decides ? kAll.low : kAll.high;
  const auto settles_it = [&](const Edge& edge) {
    const int value = least(edge, node.holder(colour), window);
    if (decides) {
      best = std::max(best, value);
      window.low = std::max(window.low, value);
    } else {
      best = std::min(best, value);
      window.high = std::min(window.high, value);
    }
    return window.low >= window.high;
  };
  // An offer has no tree beneath it, so it is the cheapest step to try.
  if (tree_.machine().allows(node, Action::offer) && settles_it({Action::offer, 0, node}))
    return best;
  prefetch(node);
  tree_.any_edge(node, settles_it);
  return best;
}

// Nobody can be sure of more than zero if the other player may swap.
template <class Scale>
Range Minimax<Scale>::before_any_search(const Node& node, Colour colour) const {
  const protocol::Machine& machine = tree_.machine();
  Range known = kAll;
  if (const auto swaps = machine.to_swap(node); swaps == node.holder(other(colour))) {
    known.high = 0;
  } else if (swaps && evaluator_.ranges != Evaluator::Ranges::worst_case) {
    known.low = 0;
  }
  if (game_.has_scores_after(node.position)) return known;
  const bool may_end_here = machine.allows(node, Action::keep) &&
                            machine.finished(machine.turn_after(node, Action::keep));
  if (!may_end_here || !game_.score(node.position)) known.high = known.low;
  return known;
}

// Goes by one end of each stone's range, for the player who offers. It may stop counting once the
// result is at least `enough`.
template <class Scale>
int Minimax<Scale>::nth_best_class(const Node& node, End end, int enough) {
  const int n = tree_.machine().stones_to_offer(node);
  Count& count = (end == End::low ? lows_ : highs_).insert(node.position).first;
  if (count.is_whole || count.tally.nth_best(n) >= enough) return count.tally.nth_best(n);

  const Colour own = tree_.machine().to_act(node);
  const StoneList stones = tree_.stones(node);
  std::span<const Stone> left = stones.subspan(count.stones);
  evaluator_.prefetch(left);
  while (!left.empty() && count.tally.nth_best(n) < enough) {
    int best = kAll.low;
    do {
      const Range value = range(left.front().position, own, left.front().number);
      best = std::max(best, end == End::low ? value.low : value.high);
      left = left.subspan(1);
    } while (!left.empty() && !left.front().starts_class);
    count.tally.add(best);
  }
  count.stones = static_cast<std::uint8_t>(stones.size() - left.size());
  count.is_whole = left.empty();
  return count.tally.nth_best(n);
}

template class Minimax<Words>;
template class Minimax<Points>;

}  // namespace jouseki::game
