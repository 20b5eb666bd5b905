#include "game/repertoire/course.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "naive_solver.h"
#include "random_game.h"

namespace jouseki::game {
namespace {

// One seat's course in a random game, beside plain minimax. Some games lack scores or doubt them.
class CourseCheck {
 public:
  explicit CourseCheck(std::set<std::string>& seen) : seen_(seen) { RC_LOG() << rule_; }

  void run() {
    if (Solver(game_, in_words(game_, trust_).at_worst()).least(game_.tree().root(), seat_) < 0) {
      return;
    }
    const Repertoires found = find_repertoires(game_, {trust_}, style_, {&seat_, 1});
    course_ = make_course(game_, trust_, style_, found);
    RC_ASSERT(course_.seats[static_cast<int>(other(seat_))].empty());
    RC_ASSERT(situations().front().state.position.size() == 0);
    for (std::size_t at = 0; at < situations().size(); ++at) {
      const Situation& situation = situations()[at];
      for (const Course::Branch& branch : situation.branches) check_branch(at, branch);
      if (machine_.to_decide(situation.state) != seat_) {
        check_opponent(situation);
      } else if (situation.state.picking) {
        check_pick(situation);
      } else if (situation.bar) {
        check_question(situation);
      }
    }
    check_cards(found[static_cast<int>(seat_)].value());
  }

 private:
  using Situation = Course::Situation;

  const std::vector<Situation>& situations() const {
    return course_.seats[static_cast<int>(seat_)];
  }

  // The cards are the repertoire's positions, but for those that leave no choice.
  void check_cards(const Repertoire& repertoire) const {
    std::set<Key> cards;
    std::set<Key> positions;
    for (const Situation& situation : situations()) {
      const Key key = situation.state.position.key();
      const bool is_forced = machine_.to_decide(situation.state) == seat_ && !situation.bar;
      if (situation.asks_card) cards.insert(key);
      if (situation.asks_card || is_forced) positions.insert(key);
    }
    RC_ASSERT(std::ranges::includes(repertoire.positions, cards));
    RC_ASSERT(std::ranges::includes(positions, repertoire.positions));
  }

  void check_branch(std::size_t at, const Course::Branch& branch) {
    const protocol::State next = machine_.after(situations()[at].state, branch.step);
    RC_ASSERT(branch.points >= -trust_.margin);
    if (!branch.to) {
      RC_ASSERT(machine_.finished(next) || !branch.step.offered.empty());
      return;
    }
    RC_ASSERT(*branch.to > at);
    const protocol::State& to = situations()[*branch.to].state;
    const auto packed = [](const Position& of) { return pack(stones_of(of), of.size()); };
    RC_ASSERT(packed(image(branch.symmetry, to.position)) == packed(next.position));
    RC_ASSERT(to.picking == (branch.step.action == Action::offer));
    RC_ASSERT(to.black == next.black);
    RC_ASSERT(to.picking || (to.stage == next.stage && to.declared == next.declared));
    if (branch.symmetry != inverse(branch.symmetry)) seen_.insert("quarter turn");
  }

  // Each legal step has the result of some branch.
  void check_opponent(const Situation& situation) {
    const auto result_of = [&](const protocol::Step& step) {
      const Key position = machine_.after(situation.state, step).position.key();
      return std::tuple(step.action, step.number, position);
    };
    std::set<std::tuple<Action, int, Key>> results;
    for (const Course::Branch& branch : situation.branches) results.insert(result_of(branch.step));
    for (const protocol::Step& step : naive_.steps(situation.state)) {
      RC_ASSERT(results.contains(result_of(step)));
    }
  }

  // Every offer has a stone that the repertoire picks, and none of those loses.
  void check_pick(const Situation& situation) {
    std::set<Key> spare_classes;
    for (const auto& [point, points, identity] : course_.tables[situation.table.value()]) {
      const Key variant = situation.state.position.after(point).key();
      RC_ASSERT(-points.high == leaf_(variant, situation.state.colour_of(seat_)));
      if (std::ranges::count(situation.spare, point) > 0) {
        spare_classes.insert(identity);
      } else {
        RC_ASSERT(-points.high >= -trust_.margin);
      }
    }
    RC_ASSERT(std::ssize(spare_classes) < machine_.stones_to_offer(situation.state));
    seen_.insert("pick");
  }

  // What the course says that a step is sure of. An offer is worth its worst stone.
  int least_by_course(const Situation& situation, const protocol::Step& step) const {
    const auto listed = std::ranges::find(situation.steps, step, &ValuedStep::step);
    if (listed != situation.steps.end()) return listed->points.low;
    const Course::Table& table = course_.tables[situation.table.value()];
    int least = kInfinite;
    for (const Point point : step.offered.empty() ? std::vector{step.point} : step.offered) {
      const auto stone = std::ranges::find(table, point, &Course::Entry::point);
      RC_ASSERT(stone != table.end());
      least = std::min(least, stone->points.low);
    }
    return least;
  }

  void check_question(const Situation& situation) {
    const int bar = *situation.bar;
    const protocol::Step& own = situation.branches.at(0).step;
    RC_ASSERT(bar >= -trust_.margin);
    RC_ASSERT(least_by_course(situation, own) >= bar);
    if (own.action == Action::offer) seen_.insert("offer");

    const int best = naive_.value(situation.state);
    for (const protocol::Step& step : naive_.steps(situation.state)) {
      const int points = naive_.value(machine_.after(situation.state, step));
      RC_ASSERT(least_by_course(situation, step) == points);
      const bool is_unscored = std::ranges::count(situation.unscored, step) > 0;
      RC_ASSERT(!is_unscored || points > least_by_course(situation, own));
      const bool meets_style = style_.aim == Aim::smallest ||
                               (best > trust_.margin ? points > trust_.margin
                                                     : std::int64_t{best} - points <= style_.slack);
      const bool is_as_good = points >= least_by_course(situation, own);
      RC_ASSERT((points >= bar) == (points >= -trust_.margin && (meets_style || is_as_good)));
      seen_.insert(points >= bar ? "right" : points >= -trust_.margin ? "weak" : "losing");
    }
  }

  std::set<std::string>& seen_;
  Rule rule_ = random_small_rule();
  scores::Table scores_ = random_scores(rule_, random_int(0, 3) == 0 ? 0.02 : 0);
  Game game_{rule_, random_symmetry(), scores_};
  const protocol::Machine& machine_ = game_.machine();
  Player seat_ = random_int(0, 1) == 0 ? Player::first : Player::second;
  Trust trust_{.error = random_int(0, 3) == 0 ? random_int(1, 20) : 0};
  Style style_{random_int(0, 3) == 0 ? Aim::smallest : Aim::play_well, random_int(0, 40)};
  LeafValue leaf_ = points_by(scores_, -trust_.error, -kInfinite);
  NaiveSolver naive_{machine_, seat_, leaf_, game_.unscored() > 0};
  Course course_;
};

TEST(Course, FollowsTheGameAndTakesJustTheStepsThatAreGoodEnough) {
  std::set<std::string> seen;
  EXPECT_TRUE(rc::check([&] { CourseCheck(seen).run(); }));
  EXPECT_THAT(seen, ::testing::UnorderedElementsAre("quarter turn", "offer", "pick", "right",
                                                    "weak", "losing"));
}

}  // namespace
}  // namespace jouseki::game
