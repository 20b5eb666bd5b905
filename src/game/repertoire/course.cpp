#include "game/repertoire/course.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <tuple>
#include <utility>

namespace jouseki::game {
namespace {

// A seat's placed stones share so many refutations, but each position has at least a few.
constexpr std::size_t kRefutedStones = 16'000;
constexpr std::size_t kFewestRefutedStones = 8;

protocol::Step turned(Symmetry symmetry, Board board, protocol::Step step) {
  if (step.action == Action::place) step.point = image(symmetry, board, step.point);
  for (Point& point : step.offered) point = image(symmetry, board, point);
  return step;
}

class CourseBuilder {
 public:
  CourseBuilder(const Game& game, const Trust& trust, const Style& style)
      : machine_(game.machine()),
        margin_(trust.margin),
        style_(style),
        solver_(game, in_points(game, trust)),
        at_worst_(game, in_points(game, trust).at_worst()) {}

  void add_seat(const Strategy& strategy) {
    std::vector<Situation>& situations = course_.seats[static_cast<int>(strategy.seat)];
    Merger merger;
    merger.number_of(strategy.start());
    // Every line to a situation has as many steps, so this order puts it after all of them.
    while (situations.size() < merger.sources.size()) {
      const Source& source = *merger.sources[situations.size()];
      Situation situation{{source.turn, source.line.canonical()}};
      if (source.line.size() == 3) situation.opening = opening_of(source.line);
      if (!source.turn.picking) situation.branches = branches_of(strategy, source, merger);
      if (machine_.to_decide(source.turn) != strategy.seat) {
        situation.asks_card = places_last_stone(source.turn);
      } else if (source.turn.picking) {
        set_pick(situation, strategy, source);
      } else {
        set_question(situation);
      }
      situations.push_back(std::move(situation));
    }
    add_refutations(situations);
  }

  Course take() && { return std::move(course_); }

 private:
  using Situation = Course::Situation;
  using Source = Strategy::Situation;

  // A strategy plays alike by every line to a turn and a variant, so the first stands for all.
  struct Merger {
    std::size_t number_of(const Source& source) {
      const auto [black, stage, declared, picking] = source.turn;
      const auto [entry, is_new] =
          numbers.try_emplace({source.line.key(), black, stage, declared, picking}, sources.size());
      if (is_new) sources.push_back(&source);
      return entry->second;
    }

    std::map<std::tuple<Key, Player, int, int, bool>, std::size_t> numbers;
    std::vector<const Source*> sources;
  };

  std::vector<Course::Branch> branches_of(const Strategy& strategy, const Source& source,
                                          Merger& merger) const {
    const Symmetry symmetry = to_canonical(source.line);
    const Position position = source.line.canonical();
    std::vector<Course::Branch> branches;
    for (const Strategy::Branch& from : source.branches) {
      const Source& next = strategy.after(from);
      Course::Branch branch{turned(symmetry, position.board(), from.step), next.points};
      if (!next.branches.empty() && from.step.offered.empty()) branch.to = merger.number_of(next);
      if (branch.to && branch.step.action == Action::place) {
        branch.symmetry = inverse(to_canonical(position.after(branch.step.point)));
      }
      branches.push_back(std::move(branch));
    }
    return branches;
  }

  bool is_last_choice_of_colour(protocol::Turn turn) const {
    return machine_.allows(turn, Action::keep) && !machine_.allows(turn, Action::place) &&
           machine_.finished(machine_.turn_after(turn, Action::keep));
  }

  bool places_last_stone(protocol::Turn turn) const {
    return machine_.allows(turn, Action::place) &&
           is_last_choice_of_colour(machine_.turn_after(turn, Action::place));
  }

  // The least that the style asks of a step, where the best is sure of so much.
  int standard_for(int best) const {
    if (style_.aim == Aim::smallest) return -margin_;
    if (best > margin_) return margin_ + 1;
    return static_cast<int>(std::max<std::int64_t>(std::int64_t{best} - style_.slack, -margin_));
  }

  void set_question(Situation& situation) {
    const protocol::State& state = situation.state;
    const Player seat = machine_.to_decide(state);
    const Node node = Tree::node(state);
    int choices = 0;
    solver_.tree().for_each_edge(node, [&](const Edge& edge) {
      choices += edge.action == Action::offer ? 2 : 1;
      if (edge.action == Action::offer || edge.action == Action::place) return;
      situation.steps.push_back(
          {{.action = edge.action, .number = edge.choice}, solver_.range(edge, seat)});
    });
    if (choices == 1) return situation.steps.clear();

    if (machine_.allows(state, Action::place)) situation.table = table_to_place(state);
    if (machine_.allows(state, Action::offer)) situation.table = table_to_offer(state);
    const int own = points_at(solver_, machine_.after(state, situation.branches[0].step), seat).low;
    situation.bar = std::min(own, standard_for(solver_.least(node, seat)));
    situation.asks_card = !is_last_choice_of_colour(state);
    list_unscored(situation, own);
  }

  // The repertoire's step is sure of `own`. An offer rests on nothing but the scores of its stones.
  void list_unscored(Situation& situation, int own) {
    const auto by_scores = [&](const protocol::Step& step) {
      const Player seat = machine_.to_decide(situation.state);
      return points_at(at_worst_, machine_.after(situation.state, step), seat).low;
    };
    const auto consider = [&](const protocol::Step& step, Range points) {
      if (points.low > own && by_scores(step) <= by_scores(situation.branches[0].step)) {
        situation.unscored.push_back(step);
      }
    };
    for (const auto& [step, points] : situation.steps) consider(step, points);
    if (!machine_.allows(situation.state, Action::place)) return;
    for (const Course::Entry& stone : course_.tables[*situation.table]) {
      consider({Action::place, stone.point}, stone.points);
    }
  }

  void set_pick(Situation& situation, const Strategy& strategy, const Source& source) {
    const protocol::State& state = situation.state;
    situation.table = table_to_offer(state);
    situation.asks_card = machine_.stones_to_offer(state) > 1;
    // The page knows the offer, so it lowers this bar if the offer has no winning stone.
    if (situation.asks_card) situation.bar = standard_for(kInfinite);

    KeyMap<bool> relied_on;
    for (const Strategy::Branch& pick : source.branches) {
      relied_on.insert(strategy.after(pick).line.key());
    }
    for (const Course::Entry& stone : course_.tables[*situation.table]) {
      if (relied_on.find(state.position.after(stone.point).key()) == nullptr) {
        situation.spare.push_back(stone.point);
      }
    }
  }

  std::size_t table_to_place(const protocol::State& state) {
    Course::Table& table = course_.tables.emplace_back();
    for (const Point point : machine_.free_points(state)) {
      const protocol::State next = machine_.after(state, {Action::place, point});
      table.push_back(
          {point, points_at(solver_, next, machine_.to_decide(state)), next.position.key()});
    }
    return course_.tables.size() - 1;
  }

  // It is the same whoever offers, and whatever was declared.
  std::size_t table_to_offer(const protocol::State& state) {
    const auto [entry, is_new] = offers_.try_emplace(state.position.key(), course_.tables.size());
    if (!is_new) return entry->second;
    Course::Table& table = course_.tables.emplace_back();
    for (const Point point : machine_.free_points(state)) {
      const Position next = state.position.after(point);
      table.push_back(
          {point, solver_.range(next.key(), machine_.stage(state).by), machine_.identity(next)});
    }
    return entry->second;
  }

  // The wrong stones that tempt a pupil most are taken to be those nearest the centre.
  void add_refutations(std::vector<Situation>& situations) {
    const auto places = [&](const Situation& situation) {
      return situation.bar && machine_.allows(situation.state, Action::place);
    };
    const std::size_t placings = std::ranges::count_if(situations, places);
    for (Situation& situation : situations) {
      for (const auto& [step, points] : situation.steps) {
        if (points.high < *situation.bar) refute(situation, step);
      }
      if (!places(situation)) continue;
      std::size_t room = std::max(kFewestRefutedStones, kRefutedStones / placings);
      for (const Course::Entry& stone : course_.tables[*situation.table]) {
        if (stone.points.high >= *situation.bar) continue;
        refute(situation, {Action::place, stone.point});
        if (--room == 0) break;
      }
    }
  }

  void refute(Situation& situation, const protocol::Step& wrong) {
    protocol::State state = machine_.after(situation.state, wrong);
    if (machine_.finished(state)) return;
    const auto play_on = [&](Player player) {
      std::vector<protocol::Step> steps;
      while (!machine_.finished(state) && machine_.to_decide(state) == player) {
        steps.push_back(best_step(solver_, state).step);
        state = machine_.after(state, steps.back());
      }
      return steps;
    };
    const Player seat = machine_.to_decide(situation.state);
    situation.refutations.push_back({wrong, play_on(seat), play_on(other(seat))});
  }

  const protocol::Machine& machine_;
  int margin_;
  const Style& style_;
  PointsSolver solver_;
  PointsSolver at_worst_;              // as a repertoire values its steps
  std::map<Key, std::size_t> offers_;  // the table of each position
  Course course_;
};

}  // namespace

Course make_course(const Game& game, const Trust& trust, const Style& style,
                   const Repertoires& repertoires) {
  CourseBuilder builder(game, trust, style);
  for (const auto& repertoire : repertoires) {
    if (repertoire) builder.add_seat(repertoire->strategy);
  }
  return std::move(builder).take();
}

}  // namespace jouseki::game
