#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "game/analyst.h"
#include "naive_ranges.h"
#include "random_play.h"

namespace jouseki::game {
namespace {

using protocol::Referee, protocol::State, protocol::Step;

// The line is legal, ends the opening, and takes a step that is sure of the most points each time.
void check_line(Referee referee, const Line& line, NaiveRanges& naive) {
  const protocol::Machine& machine = referee.machine();
  for (const Step& step : line.steps) {
    const State before = referee.state();
    const Player player = machine.to_decide(before);
    NaiveSolver& low = naive.low(player);
    int most = machine.allows(before, Action::offer) ? low.value_of_offering(before) : -kInfinite;
    for (const Step& other : low.steps(before))
      most = std::max(most, low.value(machine.after(before, other)));
    RC_ASSERT(!referee.play(step));
    RC_ASSERT(low.value(referee.state()) == most);
  }
  RC_ASSERT(machine.finished(referee.state()));
}

void check_options(const Referee& referee, const Advice& advice, NaiveRanges& naive) {
  const protocol::Machine& machine = referee.machine();
  const State& state = referee.state();
  const auto verdict = [&](const Step& step) {
    return std::tuple(step.action, step.number, machine.after(state, step).position.key());
  };
  std::set<std::tuple<Action, int, Key>> unlisted;
  for (const Step& step : naive.low(advice.player).steps(state)) unlisted.insert(verdict(step));

  int offers = 0;
  for (const auto& [step, value, then] : advice.options) {
    Referee after = referee;
    RC_ASSERT(!after.play(step));
    RC_ASSERT(value.points == naive.points(after.state(), advice.player));
    RC_ASSERT(value.words == naive.of(after.state(), advice.player));
    if (then) check_line(after, *then, naive);
    if (step.action == Action::offer) {
      RC_ASSERT(value.points.low == naive.low(advice.player).value_of_offering(state));
      ++offers;
    } else {
      RC_ASSERT(unlisted.erase(verdict(step)) == 1U);
    }
  }
  RC_ASSERT(unlisted.empty());
  RC_ASSERT(std::ranges::is_sorted(advice.options, std::greater(),
                                   [](const Option& option) { return option.value.points; }));
  RC_ASSERT(offers == (machine.allows(state, Action::offer) ? 1 : 0));
}

TEST(Advice, AgreesWithTryingEveryOffer) {
  std::set<std::pair<int, int>> ranges;
  EXPECT_TRUE(rc::check([&] {
    const Rule rule = random_small_rule();
    const scores::Table scores = random_scores(rule, std::array{0., 0., .02, .5}[random_int(0, 3)]);
    const Game game(rule, random_symmetry(), scores);
    const int error = random_int(0, 1) * random_int(0, 60);
    Referee referee(game.machine());
    play_at_random(referee, 10);
    RC_LOG() << rule << ": " << referee.transcript();

    Analyst analyst(rule, game.machine().symmetry(), scores, {kDefaultMargin, error});
    const Advice advice = analyst.advise(referee.state(), Lines::all);
    NaiveRanges naive(game, error, game.unscored() > 0 && advice.is_sure());
    RC_ASSERT(advice.value.points == naive.points(referee.state(), advice.player));
    RC_ASSERT(advice.value.words == naive.of(referee.state(), advice.player));
    check_options(referee, advice, naive);
    check_line(referee, advice.line, naive);
    for (const Option& option : advice.options)
      ranges.emplace(option.value.words.low, option.value.words.high);
  }));
  EXPECT_EQ(ranges.size(), 6);
}

// It answers a question, which fills its memory, before each batch of new and changed scores.
RC_GTEST_PROP(Analyst, AnswersAfterNewScoresAsANewOneDoes, ()) {
  const Rule rule = random_small_rule();
  const OfferSymmetry symmetry = random_symmetry();
  scores::Table scores = random_scores(rule, std::array{0., .1, .9, 1.}[random_int(0, 3)]);
  const Trust trust{kDefaultMargin, random_int(0, 1) * 40, scores::Effort{1}};
  Analyst kept(rule, symmetry, scores, trust);
  kept.value_every_step();
  for (int batch = 0; batch < 3; ++batch) {
    random_scores(rule, std::array{.3, .9, .99}[random_int(0, 2)])
        .for_each([&](Key key, const scores::Score& score) {
          const bool is_new = !scores.find(key);
          scores.set(key, score);
          kept.notice(key, is_new);
        });
    Referee referee(kept.machine());
    play_at_random(referee, 6);
    Analyst fresh(rule, symmetry, scores, trust);
    RC_ASSERT(kept.game().unscored() == fresh.game().unscored());
    const auto values_by = [&](Analyst& analyst) {
      const Advice advice = analyst.advise(referee.state(), Lines::own);
      std::vector<Range> values = {advice.value.points};
      for (const Option& option : advice.options) values.push_back(option.value.points);
      return values;
    };
    RC_ASSERT(values_by(kept) == values_by(fresh));
  }
}

}  // namespace
}  // namespace jouseki::game
