// Minimax over the protocol's state machine.
//
// A state's value is 1, 0 or -1 as whoever holds Black in it wins, draws or loses. So it does not
// depend on which player that is, and a swap negates it. An offer of N stones is worth the N-th
// best stone, since the opponent picks the worst: that takes a tally of the outcomes, and no
// subsets.
#include "game/playable.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "base/typed_error.h"
#include "base/units.h"
#include "board/key.h"
#include "jouseki/count.h"
#include "jouseki/variants.h"
#include "protocol/machine.h"
#include "rules/squares.h"

namespace jouseki::game {
namespace {

using ratings::Outcome, ratings::Ratings;

using protocol::Action;
using protocol::Candidate;
using protocol::Colour;
using protocol::Machine;
using protocol::State;
using protocol::Step;

// Turns a value for the holder of Black into one for the holder of `colour`, or back.
int seen_by(Colour colour, int value) { return colour == Colour::black ? value : -value; }

// Every variant of the rule has a score by now.

class Solver {
 public:
  Solver(const Rule& rule, const Ratings& ratings) : machine_(rule), ratings_(ratings) {}

  void solve(SolvedOpening& solved) {
    using enum SolvedOpening::Winner;
    const Node root{machine_.start(), machine_.start().position.key()};
    if (const int result = value(root); result != 0) {
      solved.winner = result > 0 ? first : second;
      return;
    }
    follow_even_play(root, solved);
    std::vector<Key>& keys = solved.playable;
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  }

 private:
  // Most steps move no stone, so the key is handed down and not worked out again.
  struct Node : State {
    Key key;
  };

  // Different move orders and swaps lead to the same state where a stone is to be placed, so only
  // those states are cached.
  struct Placing {
    int value = 0;
    bool followed = false;
  };

  // The stones that could be offered in a position, as the player who offers sees them.
  struct Tally {
    int wins = 0;
    int even = 0;
    bool followed = false;

    int nth_best(int n) const { return n <= wins ? 1 : n <= wins + even ? 0 : -1; }
  };

  // Calls visit(next, sign) for each different step but an offer. The sign turns the value of the
  // next state into one for this state's holder of Black.
  template <class Visit>
  void for_each_step(const Node& state, Visit visit) const {
    const auto take = [&](const Step& step, Key key) {
      const Node next{machine_.after(state, step), key};
      visit(next, next.black == state.black ? 1 : -1);
    };
    for (const Action action : machine_.actions(state)) {
      if (action == Action::place) {
        for (const Candidate& stone : machine_.candidates(state)) {
          take({.action = action, .point = stone.point}, stone.identity);
        }
      } else if (action == Action::declare) {
        for (int n = machine_.most_to_declare(state); n > 0; --n) {
          take({.action = action, .number = n}, state.key);
        }
      } else if (action != Action::offer) {
        take({action}, state.key);
      }
    }
  }

  int outcome(Key variant) const { return static_cast<int>(ratings_.find(variant).value()); }

  int value(const Node& state) {
    if (machine_.finished(state)) return outcome(state.key);
    return machine_.allows(state, Action::place) ? placing(state).value : best_value(state);
  }

  int best_value(const Node& state) {
    const Colour actor = machine_.to_act(state);
    int best = machine_.allows(state, Action::offer) ? offer_value(state) : -1;
    for_each_step(state, [&](const Node& next, int sign) {
      if (best < 1) best = std::max(best, seen_by(actor, sign * value(next)));
    });
    return seen_by(actor, best);
  }

  // For the player who offers.
  int offer_value(const Node& state) {
    return tally(state).nth_best(machine_.stones_to_offer(state));
  }

  // Each move is placed in only one stage of a script, so the key and the number declared are
  // enough to identify the state. The same holds for offers.
  Placing& placing(const Node& state) {
    const auto [entry, is_new] = placings_[state.declared].try_emplace(state.key);
    Placing& found = entry->second;  // A reference outlasts a rehash, and an iterator does not.
    if (is_new) found.value = best_value(state);
    return found;
  }

  Tally& tally(const Node& state) {
    const auto [entry, is_new] = tallies_.try_emplace(state.key);
    Tally& found = entry->second;
    if (!is_new) return found;
    for (const Candidate& stone : machine_.candidates(state)) {
      const int result = seen_by(machine_.to_act(state), outcome(stone.identity));
      found.wins += result > 0 ? 1 : 0;
      found.even += result == 0 ? 1 : 0;
    }
    return found;
  }

  // In an even state, the optimal steps are those that keep it even.
  void follow_even_play(const Node& state, SolvedOpening& solved) {
    if (machine_.finished(state)) return reach_variant(state.key, solved);
    const bool places = machine_.allows(state, Action::place);
    if (places && std::exchange(placing(state).followed, true)) return;
    reach(state.key, solved);
    if (machine_.allows(state, Action::offer) && offer_value(state) == 0 &&
        !std::exchange(tally(state).followed, true)) {
      // Each even stone is part of some optimal offer, and is then an optimal pick.
      for (const Candidate& stone : machine_.candidates(state)) {
        if (outcome(stone.identity) == 0) reach_variant(stone.identity, solved);
      }
    }
    for_each_step(state, [&](const Node& next, int) {
      if (value(next) == 0) follow_even_play(next, solved);
    });
  }

  static void reach(Key position, SolvedOpening& solved) {
    if (stones_in(position) != 3) return;
    const Opening* opening = opening_of(Position::from_key(position));
    if (opening != nullptr) solved.openings.set(opening->index());
  }

  static void reach_variant(Key variant, SolvedOpening& solved) {
    reach(variant, solved);
    solved.playable.push_back(variant);
  }

  Machine machine_;
  const Ratings& ratings_;
  std::map<int, std::unordered_map<Key, Placing>> placings_;  // by the number declared
  std::unordered_map<Key, Tally> tallies_;
};

std::string a_few_unscored(const Rule& rule, const Ratings& ratings) {
  struct Enough {};
  int wanted = 3;
  std::string lines;
  try {
    for_each_variant(rule, [&](const Position& variant) {
      if (ratings.find(variant.key())) return;
      lines += "\n  " + variant.to_string();
      if (--wanted == 0) throw Enough();
    });
  } catch (const Enough&) {
  }
  return lines;
}

// The number of the rule's variants that are even. Throws unless all of them have a score.
std::uint64_t count_even(const Rule& rule, const Ratings& ratings) {
  std::uint64_t scored = 0;
  std::uint64_t even = 0;
  for (const Ending& ending : rule.endings()) {
    const rules::Limits limits(ending);
    for (const Ratings::Entry& entry : ratings.entries()) {
      if (!limits.admit(entry.key)) continue;
      ++scored;
      if (entry.outcome == Outcome::even) ++even;
    }
  }
  const std::uint64_t variants = count_variants(rule);
  if (scored == variants) return even;
  throw TypedError(Unscored{rule},
                   fmt::format("{} has no score for {} of the {} of {}, such as:{}", ratings.name(),
                               with_commas(variants - scored), counted(variants, "variant"),
                               rule.to_string(), a_few_unscored(rule, ratings)));
}

}  // namespace

SolvedOpening solve_opening(const Rule& rule, const Ratings& ratings) {
  SolvedOpening solved;
  solved.variants = count_variants(rule);
  solved.even = count_even(rule, ratings);
  Solver(rule, ratings).solve(solved);
  return solved;
}

}  // namespace jouseki::game
