#include "explore/view.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "base/text.h"
#include "board/openings.h"
#include "explore/lines.h"
#include "protocol/transcript.h"
#include "protocol/wording.h"

namespace jouseki::explore {
namespace {

using game::Action, game::Advice, game::Option, protocol::State, report::Json;

std::vector<Point> stones_of(const protocol::Step& step) {
  const bool plays = step.action == Action::place || step.action == Action::pick;
  return plays ? std::vector{step.point} : step.offered;
}

class Viewer {
 public:
  Viewer(game::Analyst& analyst, Marks marks)
      : analyst_(analyst),
        machine_(analyst.machine()),
        board_(machine_.rule().board()),
        marks_(marks) {}

  Json view(const State& state) {
    const Advice advice = analyst_.advise(state, game::Lines::own);
    const Opening* opening = opening_of(state.position);
    const bool is_over = machine_.finished(state);
    Json json = shown_value(advice.value);
    json.update({{"stones", names(state.position.moves())},
                 {"offered", names(state.offered_points())},
                 {"opening", opening != nullptr ? Json(opening->title()) : Json()},
                 {"black", name_of(state.black)},
                 {"to_decide", is_over ? Json() : Json(name_of(advice.player))},
                 {"colour", is_over ? Json() : Json(fold(name_of(machine_.to_act(state))))},
                 {"prompt", what_next(machine_, state)}});
    json["steps"] = steps(state, advice);
    json["choices"] = choices(state, advice);
    Json& line = json["best_line"] = Json::array();
    for (const protocol::Step& step : advice.line.steps) line.push_back(to_string(step, board_));
    return json;
  }

 private:
  Json names(std::span<const Point> points) const {
    Json list = Json::array();
    for (const Point point : points) list.push_back(board_.name(point));
    return list;
  }

  void mark(Json& json, Key position) const {
    if (marks_.library != nullptr) json["known"] = marks_.library->knows(position);
    const int* lessons = marks_.holes != nullptr ? marks_.holes->to_learn.find(position) : nullptr;
    if (lessons != nullptr) json["to_learn"] = *lessons;
  }

  Json steps(const State& state, const Advice& advice) const {
    Json list = Json::array();
    for (const auto& [step, value, then] : advice.options) {
      const std::vector<Point> stones = stones_of(step);
      Json& json = list.emplace_back(shown_value(value));
      json["step"] = to_string(step, board_);
      json["action"] = name_of(step.action);
      json["stones"] = names(stones);
      if (stones.size() == 1) mark(json, state.position.after(stones[0]).key());
    }
    return list;
  }

  Json choices(const State& state, const Advice& advice) {
    Json list = Json::array();
    const auto add_from = [&](const State& from, const Advice& steps, std::string_view prefix) {
      for (const Action action : {Action::place, Action::offer, Action::pick}) {
        if (machine_.allows(from, action)) list.push_back(choice(from, steps, action, prefix));
      }
    };
    if (const auto kept = machine_.stones_after_keep(state)) {
      add_from(*kept, analyst_.advise(*kept, game::Lines::own), "keep ");
    }
    add_from(state, advice, "");
    return list;
  }

  Json choice(const State& state, const Advice& advice, Action action, std::string_view prefix) {
    const auto best = std::ranges::find(advice.options, action,
                                        [](const Option& option) { return option.step.action; });
    const std::string words =
        std::string(prefix) + std::string(action == Action::place ? "" : name_of(action));
    Json json = {{"action", name_of(action)},
                 {"prefix", trimmed(words)},
                 {"count", action == Action::offer ? machine_.stones_to_offer(state) : 1},
                 {"colour", fold(name_of(protocol::colour_of(state.position.size())))},
                 {"square", machine_.stage(state).square},
                 {"best", names(stones_of(best->step))}};
    json["stones"] = stones(state, advice, action);
    return json;
  }

  Json stones(const State& state, const Advice& advice, Action action) const {
    std::map<Key, game::Value> placed;
    for (const auto& [step, value, then] : advice.options) {
      if (step.action == Action::place) placed[state.position.after(step.point).key()] = value;
    }
    std::vector<std::pair<Point, game::Value>> valued;
    for (const Point point : state.picking ? state.offered_points() : machine_.free_points(state)) {
      const Key key = state.position.after(point).key();
      valued.emplace_back(point, action == Action::place
                                     ? placed.at(key)
                                     : analyst_.value(key, machine_.to_act(state)));
    }
    std::ranges::stable_sort(valued, std::greater(),
                             [](const auto& stone) { return stone.second.points; });

    std::map<Key, std::size_t> classes;
    Json list = Json::array();
    for (const auto& [point, value] : valued) {
      const Key key = state.position.after(point).key();
      const Key identity = action == Action::offer ? machine_.identity(key) : key;
      Json& json = list.emplace_back(shown_value(value));
      json["point"] = board_.name(point);
      json["class"] = classes.try_emplace(identity, classes.size()).first->second;
      mark(json, key);
    }
    return list;
  }

  game::Analyst& analyst_;
  const protocol::Machine& machine_;
  Board board_;
  Marks marks_;
};

}  // namespace

Json view_of(game::Analyst& analyst, const State& state, Marks marks) {
  return Viewer(analyst, marks).view(state);
}

}  // namespace jouseki::explore
