#include "game/advice.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "random_play.h"

namespace jouseki::game {
namespace {

using protocol::Referee, protocol::State, protocol::Step;

// Each end of a range of points has its own search, with every variant at its worst or at its best.
class NaiveRanges {
 public:
  NaiveRanges(const Game& game, int error, bool one_truth) {
    for (const Player player : {Player::first, Player::second}) {
      low_.emplace_back(game.machine(), player, points_by(game.scores(), -error, -kInfinite),
                        one_truth);
      high_.emplace_back(game.machine(), player, points_by(game.scores(), error, kInfinite),
                         one_truth);
    }
  }

  NaiveSolver& low(Player player) { return low_[static_cast<int>(player)]; }
  Range points(const State& state, Player player) {
    return {low(player).value(state), high_[static_cast<int>(player)].value(state)};
  }
  Range of(const State& state, Player player) {
    const auto word = [](int points) {
      return (points > kDefaultMargin) - (points < -kDefaultMargin);
    };
    const auto [low, high] = points(state, player);
    return {word(low), word(high)};
  }

 private:
  std::vector<NaiveSolver> low_;
  std::vector<NaiveSolver> high_;
};

// Each holds the numbers of some steps.
struct Review {
  std::vector<int> mistakes;   // These were surely worse than another.
  std::vector<int> unsure;     // These may have been.
  std::vector<int> narrowing;  // These are unsure, and changed the range, so were not forced.
};

Review review_of(const Referee& referee, NaiveRanges& naive) {
  const protocol::Machine& machine = referee.machine();
  Review review;
  int number = 0;
  for (const auto& [before, implied_keep, step] : referee.history()) {
    ++number;
    const Player player = machine.to_decide(before);
    const Range taken = naive.of(machine.after(before, step), player);
    const Range best = naive.of(before, player);
    if (taken.high < best.low) {
      review.mistakes.push_back(number);
    } else if (taken.low < best.high) {
      review.unsure.push_back(number);
      if (taken != best) review.narrowing.push_back(number);
    }
  }
  return review;
}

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
  std::size_t all_mistakes = 0;
  std::size_t all_unjudged = 0;
  EXPECT_TRUE(rc::check([&] {
    const Rule rule = random_small_rule();
    const scores::Table scores = random_scores(rule, std::array{0., 0., .02, .5}[random_int(0, 3)]);
    const Game game(rule, random_symmetry(), scores);
    const int error = random_int(0, 1) * random_int(0, 60);
    Referee referee(game.machine());
    play_at_random(referee, 10);
    RC_LOG() << rule << ": " << referee.transcript();

    const Advice advice = advise(game, {kDefaultMargin, error}, referee);
    NaiveRanges naive(game, error, game.unscored() > 0 && advice.is_sure());
    const Review review = review_of(referee, naive);
    RC_ASSERT(advice.value.points == naive.points(referee.state(), advice.player));
    RC_ASSERT(advice.value.words == naive.of(referee.state(), advice.player));
    RC_ASSERT(std::ranges::equal(advice.mistakes, review.mistakes, {}, &Mistake::number));
    RC_ASSERT(std::ranges::includes(review.unsure, advice.unjudged));
    RC_ASSERT(std::ranges::includes(advice.unjudged, review.narrowing));
    check_options(referee, advice, naive);
    check_line(referee, advice.line, naive);
    for (const Option& option : advice.options)
      ranges.emplace(option.value.words.low, option.value.words.high);
    all_mistakes += review.mistakes.size();
    all_unjudged += advice.unjudged.size();
  }));
  EXPECT_EQ(ranges.size(), 6);
  EXPECT_GT(all_mistakes, 10);
  EXPECT_GT(all_unjudged, 10);
}

}  // namespace
}  // namespace jouseki::game
