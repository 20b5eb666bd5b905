#include "game/repertoire/preparation.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace jouseki::game {

bool Preparation::knows(const Game& game, Key variant) const {
  if (obvious && std::abs(game.points(variant, Colour::black)) >= *obvious) return true;
  return learned && learned(variant);
}

Evaluator Preparation::evaluator(const Game& game) const {
  return {[this, &game](Key variant, StoneNumber) {
            return trust.in_words(knows(game, variant) ? game.score(variant) : std::nullopt);
          },
          Evaluator::Ranges::worst_case, std::bind_front(&Game::prefetch, &game)};
}

std::vector<Safeguard> safeguards(const Solver& solver, const Node& node, const StoneList& stones,
                                  Player player, const std::function<int(Key)>& price) {
  using Cost = std::pair<int, std::int64_t>;
  const Colour own = node.colour_of(player);
  const auto is_safe = [&](const Stone& stone) { return solver.least(stone.position, own) >= 0; };
  const auto with_cost = [&](Safeguard guard, int weight = 1) {
    int sum = 0;
    for (const Stone& stone : guard) sum += price(stone.position);
    return std::pair(
        Cost(weight * sum, std::abs(solver.game().points(guard.front().position, own))), guard);
  };

  std::vector<std::pair<Cost, Safeguard>> found;
  solver.game().prefetch(stones);
  const bool offers = solver.tree().machine().to_decide(node) == player;
  stones.for_each_class([&](std::span<const Stone> alike) {
    if (!offers) {
      if (std::ranges::all_of(alike, is_safe)) found.push_back(with_cost(alike));
      return;
    }
    const std::size_t before = found.size();
    for (const Stone& stone : alike) {
      if (!is_safe(stone)) continue;
      const auto one = with_cost({&stone, 1}, static_cast<int>(alike.size()));
      if (found.size() == before) found.push_back(one);
      if (one.first < found.back().first) found.back() = one;
    }
  });
  std::ranges::stable_sort(found, {}, &std::pair<Cost, Safeguard>::first);

  std::vector<Safeguard> sorted;
  sorted.reserve(found.size());
  for (const auto& [cost, guard] : found) sorted.push_back(guard);
  return sorted;
}

int safeguards_needed(const protocol::Machine& machine, const Node& node, Player player,
                      int classes) {
  const int stones = machine.stones_to_offer(node);
  return machine.to_decide(node) == player ? stones : classes - (stones - 1);
}

}  // namespace jouseki::game
