// The answer from scores that were asked for must be the answer from the whole table.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <random>
#include <set>

#include "base/stop.h"
#include "game/analyst.h"
#include "game/asking/questions.h"
#include "game/asking/strategies.h"
#include "game/findings.h"
#include "game/repertoire/repertoire.h"
#include "naive_strategy.h"
#include "random_play.h"
#include "rules/names.h"

namespace jouseki::game {
namespace {

constexpr scores::Effort kDeep{1'000};

// It has any number of engines, which finish in any order. It can be stopped, and then loses the
// positions that it holds.
class TableOracle : public scores::Oracle {
 public:
  explicit TableOracle(const scores::Table& truth) : truth_(truth) {}

  std::size_t engines() const override { return engines_; }
  std::size_t capacity() const override { return engines_ + spare_; }

  void ask(std::span<const Key> positions) override {
    for (const Key key : positions) {
      RC_ASSERT(!answered.contains(key) && std::ranges::count(held_, key) == 0);
      held_.push_back(key);
    }
    RC_ASSERT(held_.size() <= capacity());
  }

  std::vector<scores::Entry> collect() override {
    RC_ASSERT(!held_.empty());
    if (random_() % calls_between_stops == 0) {
      held_.clear();
      throw Stopped();
    }
    std::ranges::shuffle(held_, random_);
    std::vector<scores::Entry> entries;
    for (auto left = random_() % (held_.size() + 1); left > 0; --left, held_.pop_back()) {
      entries.push_back({held_.back(), {truth_.find(held_.back()).value().value, false, kDeep}});
      answered.insert(held_.back());
    }
    return entries;
  }

  std::set<Key> answered;
  unsigned calls_between_stops = random_int(0, 1) == 0 ? 60 : ~0U;

 private:
  const scores::Table& truth_;
  std::size_t engines_ = std::array{1, 2, 7, 100}[random_int(0, 3)];
  std::size_t spare_ = random_int(0, 1) * random_int(0, 30);
  std::mt19937 random_{static_cast<unsigned>(random_int(0, 1'000'000))};
  std::vector<Key> held_;
};

// A rule, its true scores, and some that are known at the start: none, some of the true ones, or
// shallow ones that are off by at most the error.
struct Inquiry {
  Inquiry() {
    RC_LOG() << rule;
    const int kind = random_int(0, 2);
    if (kind == 2) trust.error = random_int(1, 150);
    const unsigned percent = kind == 0 ? 0 : std::array{5, 50, 100}[random_int(0, 2)];
    std::mt19937 random(random_int(0, 1'000'000));
    std::uniform_int_distribution<int> noise(-trust.error, trust.error);
    truth.for_each([&](Key key, const scores::Score& score) {
      if (random() % 100 < percent) known.set(key, {score.value + noise(random)});
    });
  }

  // Resumes after every stop.
  void ask(const std::function<void(const Supply&)>& questions) {
    for (bool done = false; !done;) {
      try {
        questions({known, oracle, trust});
        done = true;
      } catch (const Stopped&) {
        continue;
      }
    }
    const std::size_t asked = oracle.answered.size();
    oracle.calls_between_stops = ~0U;
    questions({known, oracle, trust});
    RC_ASSERT(oracle.answered.size() == asked);
  }

  Rule rule = random_small_rule();
  OfferSymmetry symmetry = random_symmetry();
  scores::Table truth = random_scores(rule);
  scores::Table known;
  Trust trust{.enough = kDeep};
  TableOracle oracle{truth};
};

bool holds(Range range, Range exact) { return range.low <= exact.low && exact.high <= range.high; }

TEST(Asking, SettlesBestPlayAsTheWholeTableDoes) {
  std::set<std::pair<Protocol, bool>> seen;  // with whether the rule was fair
  std::uint64_t asked = 0;
  std::uint64_t variants = 0;
  const auto property = [&] {
    Inquiry inquiry;
    auto& [rule, symmetry, truth, known, trust, oracle] = inquiry;
    const int depth = random_int(0, 1) == 0 ? kMaxMoves : random_int(0, 4);
    inquiry.ask([&](const Supply& supply) {
      ask_for_best_play({&inquiry.rule, 1}, inquiry.symmetry, depth, supply);
    });

    const Findings found = examine(Game(rule, symmetry, known), trust, trust, depth);
    const Findings whole = examine(Game(rule, symmetry, truth), {}, {}, depth);
    RC_ASSERT(found.is_settled());
    RC_ASSERT(found.solved.value == whole.solved.value);
    RC_ASSERT(holds(found.points, whole.points));
    RC_ASSERT(trust.words_for(found.points) == found.solved.value);
    RC_ASSERT(found.playable() == whole.playable());
    RC_ASSERT(found.openings() == whole.openings());
    RC_ASSERT(found.solved.play.variants() == whole.solved.play.variants());
    for (int moves = 1; moves <= std::ssize(whole.depths); ++moves) {
      RC_ASSERT(found.solved.play.positions(moves) == whole.solved.play.positions(moves));
    }
    seen.emplace(rule.protocol(), whole.solved.value.is_even());
    asked += oracle.answered.size();
    variants += truth.size();
  };
  EXPECT_TRUE(rc::check(property));
  for (const Protocol protocol : rules::kProtocols) {
    EXPECT_TRUE(seen.contains({protocol, true}));
  }
  EXPECT_TRUE(seen.contains({Protocol::five_swap, false}));
  EXPECT_LT(asked, variants / 2);
}

// The grades of a review, from the last step to the first.
using Grades = std::vector<std::pair<int, Judgement::Grade>>;

Grades grades_of(const Review& review) {
  Grades grades;
  for (const Judgement& judgement : review.judgements) {
    RC_ASSERT(!judgement.is_unsure());
    grades.emplace(grades.begin(), judgement.decision.number, judgement.grade);
  }
  return grades;
}

RC_GTEST_PROP(Asking, SettlesAReviewAndAdviceAsTheWholeTableDoes, ()) {
  Inquiry inquiry;
  const Game whole(inquiry.rule, inquiry.symmetry, inquiry.truth);
  protocol::Referee referee(whole.machine());
  play_at_random(referee, 14);
  protocol::Record record = random_int(0, 1) == 0 ? transcript_of(referee) : stones_alone(referee);
  RC_LOG() << referee.transcript() << record.notes_swaps;
  Grades shown;
  inquiry.ask([&](const Supply& supply) {
    ask_for_review(whole.machine(), record, supply, [&](const Judgement& judgement) {
      shown.emplace_back(judgement.decision.number, judgement.grade);
    });
  });

  Analyst analyst(inquiry.rule, inquiry.symmetry, inquiry.known, inquiry.trust);
  const Review review = analyst.reviewer().review(record);
  Analyst expert(inquiry.rule, inquiry.symmetry, inquiry.truth, {});
  const Grades grades = grades_of(review);
  RC_ASSERT(shown.size() >= grades.size());
  RC_ASSERT(std::ranges::equal(std::span(shown).last(grades.size()), grades));
  for (const Judgement& judgement : review.judgements) {
    const Judgement truth = expert.reviewer().judge(judgement.decision);
    RC_ASSERT(judgement.grade == truth.grade);
    RC_ASSERT(holds(judgement.loss(), truth.loss()));
  }

  const Advice found = analyst.advise(review.replay.state, Lines::own);
  const Advice expected = expert.advise(review.replay.state, Lines::own);
  const auto values_of = [](const Advice& advice) {
    std::set<std::tuple<Action, Point, int, Range>> values;
    for (const auto& [step, value, then] : advice.options) {
      values.emplace(step.action, step.point, step.number, value.words);
    }
    return values;
  };
  RC_ASSERT(found.value.words == expected.value.words);
  RC_ASSERT(holds(found.value.points, expected.value.points));
  RC_ASSERT(values_of(found) == values_of(expected));
}

RC_GTEST_PROP(Asking, JudgesEveryStepOfManyGames, ()) {
  Inquiry inquiry;
  const protocol::Machine machine(inquiry.rule, inquiry.symmetry);
  std::vector<protocol::Record> records;
  for (int games = 0; games < 3; ++games) {
    protocol::Referee referee(machine);
    play_at_random(referee, 14);
    records.push_back(stones_alone(referee));
  }
  inquiry.ask([&](const Supply& supply) { ask_for_reviews(machine, records, supply); });
  const Game known(inquiry.rule, inquiry.symmetry, inquiry.known);
  Reviewer reviewer(known, inquiry.trust);
  for (const protocol::Record& record : records) {
    RC_ASSERT(grades_of(reviewer.review(record)).size() >= record.steps.size());
  }
}

RC_GTEST_PROP(Asking, GivesARepertoireThatNeverLosesAndTakesEveryWin, ()) {
  Inquiry inquiry;
  const Player seat = random_int(0, 1) == 0 ? Player::first : Player::second;
  const Style style{.aim = random_int(0, 3) == 0 ? Aim::smallest : Aim::play_well,
                    .opening = random_int(0, 2) == 0 ? &find_opening("D4") : nullptr};
  inquiry.ask([&](const Supply& supply) {
    ask_for_repertoires(inquiry.rule, inquiry.symmetry, {&seat, 1}, {inquiry.trust}, style, supply);
  });

  const Game game(inquiry.rule, inquiry.symmetry, inquiry.known);
  const Game whole(inquiry.rule, inquiry.symmetry, inquiry.truth);
  const auto found = find_repertoire(game, seat, {inquiry.trust}, style);
  NaiveSolver truth(game.machine(), seat, values_by(inquiry.truth));
  RC_ASSERT(found.has_value() == (truth.value(game.machine().start()) >= 0));
  if (!found) return;
  std::map<std::string, int> seen;
  StrategyCheck(game.machine(), found->strategy, points_by(inquiry.truth, 0, 0),
                {.wins = style.aim == Aim::play_well})
      .run(seen);
  if (style.opening == nullptr) return;
  RC_ASSERT(succeeds(found->steered.value()) ==
            succeeds(find_repertoire(whole, seat, {}, style).value().steered.value()));
}

// The shallow scores have nothing to do with the deep ones, so the error is a broken promise.
RC_GTEST_PROP(Asking, SettlesTheAnswerAgainWhenADeepScoreLiesOutsideTheError, ()) {
  Inquiry inquiry;
  inquiry.known = random_scores(inquiry.rule);
  inquiry.trust.error = random_int(10, 80);
  inquiry.ask([&](const Supply& supply) {
    ask_for_best_play({&inquiry.rule, 1}, inquiry.symmetry, kMaxMoves, supply);
  });
  const Game game(inquiry.rule, inquiry.symmetry, inquiry.known);
  const BestPlay play = solve_opening(game, inquiry.trust).play;
  RC_ASSERT(play.is_whole());
  RC_ASSERT(play.variants() == solve_opening(game, {}).play.variants());
}

RC_GTEST_PROP(Asking, DoubtsNeitherAVerdictNorAScoreOfEnoughEffort, ()) {
  Inquiry inquiry;
  inquiry.trust.error = 10'000;
  inquiry.known = random_verdicts(inquiry.rule);
  inquiry.truth.for_each([&](Key key, const scores::Score& score) {
    if (key % 3 == 0) inquiry.known.set(key, {score.value, false, {kDeep.nodes + key % 2}});
  });
  inquiry.ask([&](const Supply& supply) {
    ask_for_best_play({&inquiry.rule, 1}, inquiry.symmetry, kMaxMoves, supply);
  });
  RC_ASSERT(inquiry.oracle.answered.empty());
}

}  // namespace
}  // namespace jouseki::game
