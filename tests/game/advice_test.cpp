#include "game/advice.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "naive_solver.h"
#include "random_game.h"

namespace jouseki::game {
namespace {

using protocol::Referee, protocol::State, protocol::Step;

// Each end of a range has its own search, with every variant at its worst or at its best.
class NaiveRanges {
 public:
  NaiveRanges(const Game& game, int error) {
    for (const Player player : {Player::first, Player::second}) {
      low_.emplace_back(game.machine(), player, values_by(game.scores(), -error, -1));
      high_.emplace_back(game.machine(), player, values_by(game.scores(), error, 1));
    }
  }

  NaiveSolver& low(Player player) { return low_[static_cast<int>(player)]; }
  Range of(const State& state, Player player) {
    return {low(player).value(state), high_[static_cast<int>(player)].value(state)};
  }

 private:
  std::vector<NaiveSolver> low_;
  std::vector<NaiveSolver> high_;
};

Step random_step(const NaiveSolver& naive, const State& state) {
  const protocol::Machine& machine = naive.machine();
  const std::vector<Step> steps = naive.steps(state);
  if (!steps.empty() && !(machine.allows(state, Action::offer) && random_int(0, 2) == 0)) {
    return steps[random_int(0, static_cast<int>(steps.size()) - 1)];
  }
  std::vector<protocol::Candidate> stones = machine.candidates(state);
  Step offer{Action::offer};
  while (std::ssize(offer.offered) < machine.stones_to_offer(state)) {
    const auto stone = stones.begin() + random_int(0, static_cast<int>(stones.size()) - 1);
    offer.offered.push_back(stone->point);
    stones.erase(stone);
  }
  return offer;
}

// Each holds the numbers of some steps.
struct Review {
  std::vector<int> mistakes;   // These were surely worse than another.
  std::vector<int> unsure;     // These may have been.
  std::vector<int> narrowing;  // These are unsure, and changed the range, so were not forced.
};

Review play_at_random(Referee& referee, NaiveRanges& naive) {
  const protocol::Machine& machine = referee.machine();
  Review review;
  for (int number = 1, steps = random_int(0, 10); number <= steps; ++number) {
    const State before = referee.state();
    if (machine.finished(before)) break;
    const Player player = machine.to_decide(before);
    RC_ASSERT(!referee.play(random_step(naive.low(player), before)));
    const Range taken = naive.of(referee.state(), player);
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

// The line is legal, ends the opening, and gives away nothing that was sure.
void check_line(Referee referee, const Line& line, NaiveRanges& naive) {
  for (const Step& step : line.steps) {
    const Player player = referee.machine().to_decide(referee.state());
    const int least = naive.of(referee.state(), player).low;
    RC_ASSERT(!referee.play(step));
    RC_ASSERT(naive.of(referee.state(), player).low == least);
  }
  RC_ASSERT(referee.machine().finished(referee.state()));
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
  for (const auto& [step, range, then] : advice.options) {
    Referee after = referee;
    RC_ASSERT(!after.play(step));
    RC_ASSERT(range == naive.of(after.state(), advice.player));
    if (then) check_line(after, *then, naive);
    if (step.action == Action::offer) {
      RC_ASSERT(range.low == naive.low(advice.player).value_of_offering(state));
      ++offers;
    } else {
      RC_ASSERT(unlisted.erase(verdict(step)) == 1U);
    }
  }
  RC_ASSERT(unlisted.empty());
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
    NaiveRanges naive(game, error);
    Referee referee(game.machine());
    const Review review = play_at_random(referee, naive);
    RC_LOG() << rule << ": " << referee.transcript();

    Solver solver(game, true_evaluator(game, kDefaultMargin, error));
    const Advice advice = advise(solver, referee);
    RC_ASSERT(advice.range == naive.of(referee.state(), advice.player));
    RC_ASSERT(std::ranges::equal(advice.mistakes, review.mistakes, {}, &Mistake::number));
    RC_ASSERT(std::ranges::includes(review.unsure, advice.unjudged));
    RC_ASSERT(std::ranges::includes(advice.unjudged, review.narrowing));
    check_options(referee, advice, naive);
    check_line(referee, advice.line, naive);
    for (const Option& option : advice.options) ranges.emplace(option.range.low, option.range.high);
    all_mistakes += review.mistakes.size();
    all_unjudged += advice.unjudged.size();
  }));
  EXPECT_EQ(ranges.size(), 6);
  EXPECT_GT(all_mistakes, 10);
  EXPECT_GT(all_unjudged, 10);
}

}  // namespace
}  // namespace jouseki::game
