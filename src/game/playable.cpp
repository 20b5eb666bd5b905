#include "game/playable.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <unordered_set>

#include "base/typed_error.h"
#include "base/units.h"
#include "board/key.h"
#include "game/solver.h"
#include "jouseki/count.h"
#include "jouseki/variants.h"
#include "rules/squares.h"

namespace jouseki::game {
namespace {

using protocol::Action;
using ratings::Ratings;

// Follows all play from the start that keeps to even states. In an even state, the optimal steps
// are just those that lead to another.
class EvenPlay {
 public:
  enum class Even { certainly, possibly };

  EvenPlay(Solver& solver, Even even) : solver_(solver), even_(even) {
    follow(solver.root());
    std::ranges::sort(variants);
    variants.erase(std::unique(variants.begin(), variants.end()), variants.end());
  }

  std::vector<Key> variants;
  rules::OpeningSet openings;

 private:
  bool is_even(Range range) const {
    return even_ == Even::certainly ? range.is_even() : range.may_be_even();
  }

  void follow(const Node& state) {
    const protocol::Machine& machine = solver_.machine();
    if (!is_even(solver_.range(state))) return;
    if (machine.finished(state)) return reach_variant(state.key);
    if (machine.allows(state, Action::place) && !placed_[state.declared].insert(state.key).second) {
      return;
    }
    reach(state.key);
    if (machine.allows(state, Action::offer) && is_even(solver_.offer_range(state)) &&
        offered_.insert(state.key).second) {
      // Each even stone is part of some optimal offer, and is then an optimal pick.
      for (const protocol::Candidate& stone : machine.results(state)) {
        if (is_even(solver_.verdicts().of(stone.identity))) reach_variant(stone.identity);
      }
    }
    solver_.for_each_step(state, [&](const Node& next) { follow(next); });
  }

  void reach(Key position) {
    if (stones_in(position) != 3) return;
    const Opening* opening = opening_of(Position::from_key(position));
    if (opening != nullptr) openings.set(opening->index());
  }

  void reach_variant(Key variant) {
    reach(variant);
    variants.push_back(variant);
  }

  Solver& solver_;
  Even even_;
  std::map<int, std::unordered_set<Key>> placed_;  // by the number declared
  std::unordered_set<Key> offered_;
};

// How many of the rule's variants have a score that passes the test.
template <class Test>
std::uint64_t count_scores(const Rule& rule, const Ratings& ratings, Test test) {
  std::uint64_t found = 0;
  for (const Ending& ending : rule.endings()) {
    const rules::Limits limits(ending);
    found += std::ranges::count_if(ratings.entries(), [&](const Ratings::Entry& entry) {
      return limits.admit(entry.key) && test(entry.score);
    });
  }
  return found;
}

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

void check_scored(const Rule& rule, const Ratings& ratings, std::uint64_t most_unscored) {
  const std::uint64_t unscored = count_unscored(rule, ratings);
  if (unscored <= most_unscored) return;
  throw TypedError(Unscored{rule},
                   fmt::format("the ratings have no score for {} of the {} of {}, such as:{}",
                               with_commas(unscored), counted(count_variants(rule), "variant"),
                               rule.to_string(), a_few_unscored(rule, ratings)));
}

}  // namespace

std::uint64_t count_unscored(const Rule& rule, const Ratings& ratings) {
  return count_variants(rule) - count_scores(rule, ratings, [](ratings::Score) { return true; });
}

SolvedOpening solve_opening(const Rule& rule, protocol::Sameness sameness, const Ratings& ratings,
                            int margin) {
  using enum SolvedOpening::Winner;
  check_scored(rule, ratings, 0);
  Solver solver(rule, sameness, {ratings, margin});
  const int value = solver.range(solver.root()).low;
  EvenPlay play(solver, EvenPlay::Even::certainly);
  const auto is_even = [&](ratings::Score score) {
    return score.outcome(margin) == ratings::Outcome::even;
  };
  return {.even = count_scores(rule, ratings, is_even),
          .playable = std::move(play.variants),
          .winner = std::array{second, none, first}[value + 1],
          .openings = play.openings};
}

Bounds bound_playable(const Rule& rule, protocol::Sameness sameness, const Verdicts& verdicts) {
  check_scored(rule, verdicts.ratings, kMaxUnscored);
  Solver solver(rule, sameness, verdicts);
  Bounds bounds{.certain = EvenPlay(solver, EvenPlay::Even::certainly).variants,
                .possible = EvenPlay(solver, EvenPlay::Even::possibly).variants,
                .doubtful = {}};
  std::ranges::copy_if(bounds.possible, std::back_inserter(bounds.doubtful),
                       [&](Key variant) { return !verdicts.of(variant).is_sure(); });
  return bounds;
}

}  // namespace jouseki::game
