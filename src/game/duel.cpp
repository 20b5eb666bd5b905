#include "game/duel.h"

#include <tbb/combinable.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>
#include <vector>

#include "base/random.h"
#include "game/solver.h"

namespace jouseki::game {
namespace {

// Chances are in units of 2^-32.
constexpr double kCertain = 0x1p32;

// Every player looks at much the same stones, often a million of them, and the table would cost a
// cache miss for each. So a duel, whose scores do not change, remembers them in the tree's order,
// at two bytes each.
class Memo {
 public:
  Memo(const Game& game, int margin) : game_(game), margin_(margin) {}

  // Makes room for the stones that the tree has kept so far. No thread may be playing.
  void grow() { values_.resize(game_.tree().stones_kept() + 1, kAbsent); }

  // Returns the variant's value and verdict, without its effort. It remembers only the scores that
  // fit in 16 bits and whose number alone gives their verdict.
  scores::Score score(Key variant, StoneNumber stone) const {
    if (const std::int16_t value = remembered(stone); value != kAbsent) return {value};
    const scores::Score found = game_.score(variant).value();
    if (has_room(stone) && std::in_range<std::int16_t>(found.value) &&
        scores::Score{found.value}.verdict(margin_) == found.verdict(margin_)) {
      std::atomic_ref(values_[stone])
          .store(static_cast<std::int16_t>(found.value), std::memory_order_relaxed);
    }
    return found;
  }

  void prefetch(std::span<const Stone> stones) const {
    // A player often needs only the first stones of a list.
    constexpr std::size_t kStonesInCacheLine = 4;
    for (std::size_t i = 0; i < std::min<std::size_t>(stones.size(), 48); i += kStonesInCacheLine) {
      __builtin_prefetch(&stones[i]);
    }
    if (!stones.empty() && remembered(stones.front().number) == kAbsent) game_.prefetch(stones);
  }

 private:
  static constexpr std::int16_t kAbsent = std::numeric_limits<std::int16_t>::min();

  bool has_room(StoneNumber stone) const { return stone != 0 && stone < values_.size(); }
  std::int16_t remembered(StoneNumber stone) const {
    return has_room(stone) ? std::atomic_ref(values_[stone]).load(std::memory_order_relaxed)
                           : kAbsent;
  }

  const Game& game_;
  int margin_;
  mutable std::vector<std::int16_t> values_;
};

// What players believe. A belief is a hash of the player and the variant, so it is drawn only when
// a search needs it, and is the same each time.
class Beliefs {
 public:
  Beliefs(const Memo& memo, const DuelOptions& options)
      : memo_(memo),
        trust_{options.margin},
        knows_(std::llround((options.noise == 0 ? 1 : options.ability) * kCertain)),
        reach_(std::llround(7 * options.noise) + 1) {
    for (std::int64_t error = -reach_; error <= reach_ && options.noise > 0; ++error) {
      const double deviations = static_cast<double>(error) / options.noise;
      below_.push_back(std::llround(std::erfc(-deviations / std::numbers::sqrt2) / 2 * kCertain));
    }
  }

  Evaluator of_expert() const {
    const auto know = [this](Key variant, StoneNumber stone) {
      return trust_.in_words(memo_.score(variant, stone));
    };
    return {know, Evaluator::Ranges::sure, std::bind_front(&Memo::prefetch, &memo_)};
  }

  Evaluator of(std::uint64_t player) const {
    const auto believe = [this, player](Key variant, StoneNumber stone) {
      return belief(player ^ variant, memo_.score(variant, stone));
    };
    return {believe, Evaluator::Ranges::sure, std::bind_front(&Memo::prefetch, &memo_)};
  }

 private:
  Range belief(std::uint64_t seed, const scores::Score& truth) const {
    const std::uint64_t random = SplitMix64(seed).next();
    if (static_cast<std::uint32_t>(random) < knows_) return trust_.in_words(truth);
    const std::int64_t score = truth.value;
    const auto draw = static_cast<std::int64_t>(random >> 32);
    const int value = static_cast<int>(draw >= chance_below(trust_.margin - score)) -
                      static_cast<int>(draw < chance_below(-trust_.margin - score));
    return {value, value};
  }

  std::int64_t chance_below(std::int64_t error) const {
    return below_[std::clamp(error, -reach_, reach_) + reach_];
  }

  const Memo& memo_;
  Trust trust_;
  std::int64_t knows_;
  std::int64_t reach_;  // No error is larger.
  std::vector<std::int64_t> below_;
};

// One opening between the expert and a new player.
class Match {
 public:
  Match(Solver& expert, const Beliefs& beliefs, Player seat, std::uint64_t seed)
      : tree_(expert.tree()),
        random_(seed),
        seat_(seat),
        expert_(expert),
        player_(expert.game(), beliefs.of(random_.next())) {}

  bool is_lost() {
    Node node = tree_.root();
    while (!tree_.machine().finished(node)) {
      const Player player = tree_.machine().to_decide(node);
      std::vector<Edge> edges;
      tree_.for_each_edge(node, [&](const Edge& edge) { edges.push_back(edge); });
      const Edge edge =
          any_best(edges, [&](const Edge& e) { return solver(player).least(e, player); });
      if (edge.action == Action::offer) {
        return expert_.least(picked(edge, player), node.colour_of(seat_)) < 0;
      }
      node = edge.to;
    }
    return expert_.least(node, seat_) < 0;
  }

 private:
  Solver& solver(Player player) { return player == seat_ ? player_ : expert_; }

  template <class Item, class Value>
  Item any_best(std::vector<Item> items, Value value) {
    if (items.size() == 1) return items.front();
    const auto best = value(std::ranges::max(items, {}, value));
    std::erase_if(items, [&](const Item& item) { return value(item) < best; });
    return items[random_.below(items.size())];
  }

  // The player offers stones of any classes that are good enough, and the other picks one.
  Key picked(const Edge& offers, Player player) {
    const Node& node = offers.to;
    const Colour colour = node.colour_of(player);
    const int worth = solver(player).least(offers, player);
    const auto is_good = [&](const Stone& stone) {
      return solver(player).least(stone.position, colour) >= worth;
    };
    std::vector<Stone> stones;
    tree_.stones(node).for_each_class([&](std::span<const Stone> alike) {
      const Stone stone = any_best(std::vector<Stone>(alike.begin(), alike.end()), is_good);
      if (is_good(stone)) stones.push_back(stone);
    });
    const std::size_t size = tree_.machine().stones_to_offer(node);
    for (std::size_t i = 0; i < size; ++i) {
      std::swap(stones[i], stones[i + random_.below(stones.size() - i)]);
    }
    stones.resize(size);
    return any_best(stones,
                    [&](const Stone& stone) {
                      return solver(other(player)).least(stone.position, other(colour));
                    })
        .position;
  }

  const Tree& tree_;
  SplitMix64 random_;
  Player seat_;
  Solver& expert_;
  Solver player_;
};

DuelResult with_interval(std::uint64_t lost, std::uint64_t games) {
  constexpr double kZ = 1.959964;
  const auto n = static_cast<double>(games);
  const double share = static_cast<double>(lost) / n;
  const double centre = (share * n + kZ * kZ / 2) / (n + kZ * kZ);
  const double reach = kZ * std::sqrt(share * (1 - share) * n + kZ * kZ / 4) / (n + kZ * kZ);
  return {share, lost == 0 ? 0 : centre - reach, lost == games ? 1 : centre + reach};
}

}  // namespace

DuelResult duel(const Game& game, const DuelOptions& options,
                const std::function<void(std::uint64_t)>& on_games) {
  assert(options.games > 0 && options.noise >= 0 && options.noise <= DuelOptions::kMaxNoise);
  check_scored(game);
  Memo memo(game, options.margin);
  const Beliefs beliefs(memo, options);
  tbb::enumerable_thread_specific<Solver> experts(
      [&] { return Solver(game, beliefs.of_expert()); });
  tbb::combinable<std::uint64_t> lost;
  const std::uint64_t seeds = SplitMix64(options.seed).next();
  const auto play = [&](std::uint64_t number) {
    const Player seat = number % 2 == 0 ? Player::first : Player::second;
    Match match(experts.local(), beliefs, seat, SplitMix64(seeds + number).next());
    if (match.is_lost()) ++lost.local();
  };

  // The first games list most of the stones, so the first rounds are short.
  const std::uint64_t threads = tbb::this_task_arena::max_concurrency();
  for (std::uint64_t first = 0; first < options.games;) {
    const std::uint64_t games = std::min({first + threads, 128 * threads, options.games - first});
    memo.grow();
    tbb::parallel_for(first, first + games, play);
    first += games;
    if (on_games) on_games(games);
  }
  DuelResult result = with_interval(lost.combine(std::plus()), options.games);
  result.winner = winner_of(experts.local().range(game.tree().root(), Player::first));
  return result;
}

}  // namespace jouseki::game
