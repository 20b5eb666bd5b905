// Protocols played out to their ends, against the walk.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>
#include <tuple>

#include "count/overlap.h"
#include "jouseki/variants.h"
#include "protocol/machine.h"
#include "support/protocols.h"
#include "support/random.h"

namespace jouseki::protocol {
namespace {

using Keys = std::set<Key>;

// The end positions of every play. It knows nothing of the rule's endings.
class PlayOut {
 public:
  explicit PlayOut(const Rule& rule) : machine_(rule) { visit(machine_.start()); }
  const Keys& ends() const { return ends_; }

 private:
  void visit(const State& state) {
    if (machine_.finished(state)) {
      ends_.insert(state.position.key());
    } else if (seen_.emplace(state.position.key(), state.stage, state.declared).second) {
      for (const Action action : machine_.actions(state)) take_each(state, action);
    }
  }

  void take_each(const State& state, Action action) {
    if (action == Action::place) {
      for (const Point point : machine_.free_points(state)) {
        visit(machine_.after(state, {action, point}));
      }
    } else if (action == Action::declare) {
      for (int n = machine_.most_to_declare(state); n > 0; --n) {
        visit(machine_.after(state, {.action = action, .number = n}));
      }
    } else if (action == Action::offer) {
      offer_each(state);
    } else {
      visit(machine_.after(state, {action}));
    }
  }

  // Enough offers for every candidate to be in one, and every pick from each.
  void offer_each(const State& state) {
    const std::vector<Candidate> stones = machine_.candidates(state);
    const std::size_t size = machine_.stones_to_offer(state);
    ASSERT_GE(stones.size(), size) << "no offer is possible after " << state.position;
    for (std::size_t first = 0; first < stones.size(); first += size) {
      Step offer{Action::offer};
      for (std::size_t i = 0; i < size; ++i) {
        offer.offered.push_back(stones[(first + i) % stones.size()].point);
      }
      const State offered = machine_.after(state, offer);
      if (machine_.finished(offered)) visit(offered);
      for (const Point point : offered.offered_points()) {
        visit(machine_.after(offered, {Action::pick, point}));
      }
    }
  }

  Machine machine_;
  std::set<std::tuple<Key, int, int>> seen_;
  Keys ends_;
};

Keys played(const Rule& rule) { return PlayOut(rule).ends(); }

Keys enumerated(const Rule& rule) {
  Keys keys;
  for_each_variant(rule, [&](const Position& variant) { keys.insert(variant.key()); });
  return keys;
}

RC_GTEST_PROP(Section7, BothProtocolsEndInTheEnumeratedVariants, ()) {
  const Rule five_swap = testing::random_fifths_rule(20'000);
  const Keys variants = enumerated(five_swap);
  RC_ASSERT(played(five_swap) == variants);
  RC_ASSERT(played(testing::with_protocol(five_swap, Protocol::n_fifth_moves)) == variants);
}

TEST(Section7, HoldsForRule4) {
  const Rule rule = Rule::parse("rule-4");
  const Keys variants = enumerated(rule);
  EXPECT_EQ(variants.size(), 65'104);
  EXPECT_TRUE(played(rule) == variants);
  EXPECT_TRUE(played(Rule::parse("(1,3,5,7,9)-<0,0,0,5> N-5th-moves")) == variants);
}

TEST(Section7, FailsWithAnywhereAndCompareFindsAWitness) {
  const Rule anywhere = Rule::parse("(1,3,3,5,5)-<0,0,0,3> 5-swap anywhere", Board(7));
  const Rule n_fifths = Rule::parse("(1,3,3,5,5)-<0,0,0,3> N-5th-moves", Board(7));
  const Keys more = played(anywhere);
  const Keys fewer = played(n_fifths);
  EXPECT_TRUE(more == enumerated(anywhere));
  EXPECT_TRUE(fewer == enumerated(n_fifths));
  const Key witness = counting::variant_only_in(anywhere, n_fifths).value().key();
  EXPECT_TRUE(more.contains(witness));
  EXPECT_FALSE(fewer.contains(witness));
  EXPECT_FALSE(counting::variant_only_in(n_fifths, anywhere));
}

TEST(PlayingOut, TsaisEarlyOffersEndInTheEnumeratedVariants) {
  const Rule rule = Rule::parse("(5,5,5,5,5)-<1,4,1,4>", Board(5));
  ASSERT_EQ(rule.endings().size(), 4);
  EXPECT_TRUE(played(rule) == enumerated(rule));
}

RC_GTEST_PROP(PlayingOut, AnyProtocolEndsInTheEnumeratedVariants, ()) {
  const Rule rule = testing::random_protocol_rule(20'000);
  RC_ASSERT(played(rule) == enumerated(rule));
}

}  // namespace
}  // namespace jouseki::protocol
