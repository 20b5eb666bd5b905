#include "protocol/referee.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/units.h"
#include "protocol/transcript.h"
#include "protocol/wording.h"

namespace jouseki::protocol {
namespace {

std::string out_of_turn(Action action) {
  switch (action) {
    case Action::place:
      return "no stone is to be placed here";
    case Action::swap:
      return "the rule gives no swap here";
    case Action::keep:
      return "the rule gives no swap here, so there is nothing to keep";
    case Action::declare:
      return "there is nothing to declare here";
    case Action::offer:
      return "the rule gives no offer here";
    case Action::pick:
      break;
  }
  return "no stones are on offer";
}

std::optional<Objection> to_stone(const Machine& machine, const State& state, Point point) {
  if (std::ranges::count(machine.free_points(state), point) > 0) return {};
  const Board board = machine.rule().board();
  const Stage& stage = machine.stage(state);
  if (state.position.occupied(point)) return board.name(point) + " is already occupied";
  if (board.square_of(point) > stage.square) {
    return fmt::format("{} is outside its square: move {} must lie {}", board.name(point),
                       stage.move + 1, where(board, stage.square));
  }
  return board.name(point) + " is the centre, which a later move needs";
}

std::optional<Objection> to_pair(const Machine& machine, const State& state, Point a, Point b) {
  const Board board = machine.rule().board();
  if (a == b) return board.name(a) + " is offered twice";
  const Position with_a = state.position.after(a);
  const Position with_b = state.position.after(b);
  if (machine.identity(with_a) != machine.identity(with_b)) return {};
  const bool one_variant = with_a.key() == with_b.key();
  return Objection(
      fmt::format("{} and {} are the same by symmetry, as they {}", board.name(a), board.name(b),
                  one_variant ? "lead to one variant" : "make the same shape"),
      !one_variant);
}

std::optional<Objection> to_offer(const Machine& machine, const State& state,
                                  const std::vector<Point>& points) {
  if (const int wanted = machine.stones_to_offer(state); std::ssize(points) != wanted) {
    return fmt::format("the offer must have {}, not {}", counted(wanted, "stone"), points.size());
  }
  for (auto point = points.begin(); point != points.end(); ++point) {
    if (auto found = to_stone(machine, state, *point)) return found;
    for (auto earlier = points.begin(); earlier != point; ++earlier) {
      if (auto found = to_pair(machine, state, *earlier, *point)) return found;
    }
  }
  return {};
}

std::string not_offered(Board board, Point point) { return board.name(point) + " was not offered"; }

std::optional<Objection> to_step(const Machine& machine, const State& state, const Step& step) {
  if (!machine.allows(state, step.action)) return out_of_turn(step.action);
  if (step.action == Action::place) return to_stone(machine, state, step.point);
  if (step.action == Action::offer) return to_offer(machine, state, step.offered);
  if (step.action == Action::declare) {
    const int most = machine.most_to_declare(state);
    if (step.number < 1 || step.number > most) {
      return fmt::format("the number must be from 1 to {}", most);
    }
  }
  if (step.action == Action::pick && std::ranges::count(state.offered_points(), step.point) == 0) {
    return not_offered(machine.rule().board(), step.point);
  }
  return {};
}

}  // namespace

std::string Referee::transcript() const {
  std::string text;
  for (const Played& played : history_) {
    text += text.empty() ? "" : " ";
    text += played.implied_keep ? "keep " : "";
    text += to_string(played.step, machine_.rule().board());
  }
  return text;
}

std::optional<Objection> Referee::play(const Step& step) {
  const bool implied_keep =
      machine_.allows(state_, Action::keep) && !machine_.allows(state_, step.action);
  const State from = implied_keep ? machine_.after(state_, {Action::keep}) : state_;
  const bool over = machine_.finished(from);
  if (auto found = over ? objection_after_the_end(step) : to_step(machine_, from, step)) {
    if (step.action != Action::offer || !just_passed_up_an_offer()) return found;
    return Objection("an offer comes instead of swap or keep, not after it");
  }
  history_.push_back({state_, implied_keep, step});
  if (!over) state_ = machine_.after(from, step);
  return {};
}

std::optional<Objection> Referee::objection_after_the_end(const Step& step) const {
  const Step& last = history_.back().step;
  if (step.action == Action::pick && last.action == Action::offer) {
    if (step.point == last.offered[0]) return {};
    return not_offered(machine_.rule().board(), step.point);
  }
  if (step.action != Action::place) return out_of_turn(step.action);
  return fmt::format("the opening ends with move {}, and later moves are no part of it",
                     state_.position.size());
}

bool Referee::just_passed_up_an_offer() const {
  if (history_.empty()) return false;
  const Played& last = history_.back();
  return (last.step.action == Action::swap || last.step.action == Action::keep) &&
         machine_.allows(last.before, Action::offer);
}

bool Referee::undo() {
  if (history_.empty()) return false;
  state_ = history_.back().before;
  history_.pop_back();
  return true;
}

}  // namespace jouseki::protocol
