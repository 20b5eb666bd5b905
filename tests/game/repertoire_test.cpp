#include "game/repertoire/repertoire.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "naive_solver.h"
#include "protocol/referee.h"
#include "random_game.h"

namespace jouseki::game {
namespace {

// For someone to whom every variant that they do not know is lost.
NaiveSolver knowing(const Game& game, Player seat, const Preparation& known,
                    const std::vector<Key>& learned) {
  return {game.machine(), seat, [&, truth = values_by(game.scores())](Key variant, Colour colour) {
            const bool knows =
                std::ranges::binary_search(learned, variant) || known.knows(game, variant);
            return knows ? truth(variant, colour) : -1;
          }};
}

// Sometimes nothing, and sometimes nearly all.
Preparation random_preparation() {
  Preparation known;
  if (random_int(0, 2) == 0) known.obvious = random_int(100, 200);
  if (random_int(0, 1) == 0) {
    known.learned = [gap = random_int(2, 40)](Key key) { return key % 251 % gap != 0; };
  }
  return known;
}

// Every offer of the opponent's holds one of the stones to pick, or its mirror image.
void check_pick(const protocol::State& state, const std::vector<Point>& picks, const Game& game,
                Player seat) {
  NaiveSolver listed(game.machine(), seat, [&](Key variant, Colour) {
    const auto makes_it = [&](Point point) { return state.position.after(point).key() == variant; };
    return std::ranges::any_of(picks, makes_it) ? 0 : -1;
  });
  RC_ASSERT(listed.value_of_offering(state) == 0);
}

void check_decisions(const Repertoire& repertoire, const Game& game, NaiveSolver& naive) {
  const protocol::Machine& machine = game.machine();
  for (const auto& [line, turn, step] : repertoire.decisions) {
    const protocol::State state{turn, line};
    if (step.action == Action::pick) check_pick(state, step.offered, game, repertoire.seat);
    const protocol::State after = machine.after(
        state,
        step.action == Action::pick ? protocol::Step{Action::offer, 0, 0, step.offered} : step);
    for (const Point point : after.offered_points()) {
      RC_ASSERT(naive.value(machine.after(after, {Action::pick, point})) >= 0);
    }
    if (step.action != Action::pick) RC_ASSERT(naive.value(after) >= 0);
  }
}

// The holes are legal play that knowledge does not cover, and between them lack each variant once.
void check_holes(const Repertoire& repertoire, const Game& game, NaiveSolver& before) {
  std::vector<Key> lacking;
  for (const auto& [steps, lessons] : repertoire.holes) {
    protocol::Referee referee(game.machine());
    for (const protocol::Step& step : steps) RC_ASSERT(!referee.play(step));
    RC_ASSERT(before.value(referee.state()) < 0);
    for (const Lesson& lesson : lessons) lacking.push_back(lesson.line.key());
  }
  std::ranges::sort(lacking);
  RC_ASSERT(lacking == repertoire.variants);
}

TEST(Repertoire, NeverLosesAgainstAnyOpponent) {
  std::map<std::string, int> seen;
  EXPECT_TRUE(rc::check([&] {
    const Rule rule = random_small_rule();
    RC_LOG() << rule;
    const scores::Table scores = random_scores(rule);
    const Game game(rule, random_symmetry(), scores);
    const protocol::State start = game.machine().start();
    const Player seat = random_int(0, 1) == 0 ? Player::first : Player::second;
    const Preparation known = random_preparation();

    const std::optional<Repertoire> found = find_repertoire(game, seat, known);
    const int value = NaiveSolver(game.machine(), seat, values_by(scores)).value(start);
    RC_ASSERT(found.has_value() == (value >= 0));
    ++seen[!found ? "lost" : found->variants.empty() ? "ready" : "lacking"];
    if (!found) return;

    const std::vector<Key> nothing;
    NaiveSolver before = knowing(game, seat, known, nothing);
    NaiveSolver after = knowing(game, seat, known, found->variants);
    RC_ASSERT(after.value(start) >= 0);
    RC_ASSERT(found->variants.empty() == (before.value(start) >= 0));
    check_decisions(*found, game, after);
    check_holes(*found, game, before);
  }));
  EXPECT_EQ(seen.size(), 3);
}

}  // namespace
}  // namespace jouseki::game
