#include "report/rules/referee.h"

#include <fmt/format.h>

#include "board/diagram.h"
#include "protocol/wording.h"
#include "report/wrap.h"

namespace jouseki::report {
namespace {

using protocol::Action, protocol::Machine, protocol::Referee, protocol::State;

Diagram diagram_of(const Machine& machine, const State& state) {
  Diagram diagram{.position = state.position};
  for (const Point point : state.offered_points()) {
    diagram.labels.push_back({point, fmt::format("{}?", state.position.size() + 1)});
  }
  const State next = machine.after_any_keep(state);
  if (machine.allows(next, Action::place) || machine.allows(next, Action::offer)) {
    diagram.marked = machine.free_points(next);
  }
  return diagram;
}

}  // namespace

std::string situation(const Referee& referee) {
  const State& state = referee.state();
  const std::string steps = referee.transcript();
  return fmt::format("{}\n{}The {} player holds Black.\n{}",
                     diagram_of(referee.machine(), state).to_text(),
                     steps.empty() ? "" : "Transcript: " + steps + '\n', name_of(state.black),
                     wrap(what_next(referee.machine(), state)));
}

Json ruling_json(const Referee& referee, const std::optional<std::string>& fault) {
  const protocol::State& state = referee.state();
  Json next = Json::array();
  for (const auto action : referee.machine().actions(state)) next.push_back(name_of(action));
  return {{"legal", !fault},
          {"finished", referee.machine().finished(state)},
          {"error", fault ? Json(*fault + ' ' + what_next(referee.machine(), state)) : Json()},
          {"position", state.position.to_string()},
          {"black", name_of(state.black)},
          {"next", next}};
}

std::string ruling_text(const Referee& referee, const std::optional<std::string>& fault) {
  const char* legal =
      referee.transcript().empty() ? "The transcript has no step." : "Every step is legal.";
  return wrap(fault.value_or(legal)) + '\n' + situation(referee);
}

}  // namespace jouseki::report
