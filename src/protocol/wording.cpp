#include "protocol/wording.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "protocol/transcript.h"

namespace jouseki::protocol {
namespace {

std::string room_for(const Rule& rule, const Stage& stage) {
  const auto& sides = rule.squares();
  const bool centre_needed = std::count(sides.begin() + stage.move + 1, sides.end(), 1) > 0;
  return where(rule.board(), stage.square) + (centre_needed ? ", but not on the centre" : "");
}

// Such as "5 different stones for move 5 anywhere on the board".
std::string offer_of(const Rule& rule, const Stage& stage, int stones) {
  const std::string how_many = stones == 0   ? "the declared number of different stones"
                               : stones == 1 ? "one stone"
                                             : fmt::format("{} different stones", stones);
  return fmt::format("{} for move {} {}", how_many, stage.move + 1, room_for(rule, stage));
}

std::string who_places(const Stage& stage, const Stage* before) {
  if (before == nullptr) return "The first player takes Black and";
  if (!before->places()) return fmt::format("Whoever now holds {}", name_of(stage.by));
  return before->by == stage.by ? "The same player" : "The other player";
}

std::string placing(const Rule& rule, const Stage& stage, const Stage* before) {
  return fmt::format("{} places move {}, a {} stone, {}.", who_places(stage, before),
                     stage.move + 1, fold(name_of(colour_of(stage.move))), room_for(rule, stage));
}

std::string swapping(const Rule& rule, const Stage& stage) {
  std::string text = "The other player chooses: swap colours, or keep them.";
  if (stage.or_place) {
    return fmt::format(
        "{} Either ends the opening. Instead, they may place move {}, a {} stone, {}, and go on.",
        text, stage.move + 1, fold(name_of(colour_of(stage.move))), room_for(rule, stage));
  }
  if (stage.stones == 0) return text;
  return fmt::format("{} Instead, they may stay {} and offer {}. {}", text, name_of(stage.by),
                     offer_of(rule, stage, stage.stones),
                     stage.stones == 1
                         ? "It is played, and the opening ends with no swap."
                         : "Their opponent picks the one that stays, and the opening ends with no "
                           "swap.");
}

std::string declaring(const Stage& stage) {
  return fmt::format("The same player declares how many stones are to be offered for move {}: {}.",
                     stage.move + 1,
                     stage.stones == 0   ? "from 1 to as many as there are different moves"
                     : stage.stones == 1 ? "always 1"
                                         : fmt::format("from 1 to {}", stage.stones));
}

// What the player who decides may do, such as "declare a number from 1 to 5".
std::string choices(const Machine& machine, const State& state) {
  const Rule& rule = machine.rule();
  const Stage& stage = machine.stage(state);
  if (machine.allows(state, Action::pick)) {
    return "pick one of " + to_string(state.offered_points(), rule.board());
  }
  if (stage.action == Action::place) {
    return fmt::format("place move {} {}", stage.move + 1, room_for(rule, stage));
  }
  if (stage.action == Action::declare) {
    return fmt::format("declare a number from 1 to {}", machine.most_to_declare(state));
  }
  if (stage.action == Action::offer) {
    return "offer " + offer_of(rule, stage, machine.stones_to_offer(state));
  }
  const State kept = machine.after(state, {Action::keep});
  std::string text = "swap, or keep";
  if (!machine.finished(kept)) text += " and " + choices(machine, kept);
  if (stage.or_place)
    text += fmt::format(", or place move {} {}", stage.move + 1, room_for(rule, stage));
  if (stage.stones > 0) text += ", or offer " + offer_of(rule, stage, stage.stones);
  return text;
}

}  // namespace

std::string where(Board board, int side) {
  if (side == board.size()) return "anywhere on the board";
  if (side == 1) return fmt::format("on the centre ({})", board.name(board.centre()));
  const int reach = side / 2;
  return fmt::format("within the central {0}x{0} square ({1} to {2})", side,
                     board.name(point_at(board, {-reach, -reach})),
                     board.name(point_at(board, {reach, reach})));
}

std::vector<std::string> instructions(const Rule& rule) {
  std::vector<std::string> steps;
  const std::vector<Stage> script = script_of(rule);
  const Stage* before = nullptr;
  for (const Stage& stage : script) {
    if (stage.action == Action::place) steps.push_back(placing(rule, stage, before));
    if (stage.action == Action::swap) steps.push_back(swapping(rule, stage));
    if (stage.action == Action::declare) steps.push_back(declaring(stage));
    if (stage.action == Action::offer) {
      steps.push_back(fmt::format("Whoever now holds {} offers {}.", name_of(stage.by),
                                  offer_of(rule, stage, stage.stones)));
      steps.push_back(fmt::format("{} picks the one that stays, and the others are taken off.",
                                  name_of(other(stage.by))));
    }
    before = &stage;
  }
  return steps;
}

std::string what_next(const Machine& machine, const State& state) {
  if (machine.finished(state)) {
    const Colour next = colour_of(state.position.size());
    return fmt::format("The opening is over. The {} player, as {}, plays move {}.",
                       name_of(state.holder(next)), name_of(next), state.position.size() + 1);
  }
  const Colour colour = machine.to_act(state);
  return fmt::format("The {} player, as {}, {} {}.", name_of(state.holder(colour)), name_of(colour),
                     machine.actions(state).size() > 1 ? "may" : "must", choices(machine, state));
}

std::string illegal_step(int number, const Step& step, std::string_view why, Board board) {
  return fmt::format("Step {}, {}, is illegal: {}.", number, quote(to_string(step, board)), why);
}

}  // namespace jouseki::protocol
