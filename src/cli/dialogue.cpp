#include "cli/dialogue.h"

#include <fmt/format.h>

#include <iostream>

#include "cli/hints.h"
#include "jouseki/error.h"
#include "protocol/transcript.h"
#include "report/rules/referee.h"
#include "report/wrap.h"
#include "rules/names.h"

namespace jouseki::cli {
namespace {

using protocol::Action;
using protocol::Machine;
using protocol::Referee;
using protocol::Step;

constexpr std::string_view kHelp =
    "Type a point, swap, keep, declare N, offer POINT... or pick POINT; or undo, help or quit. "
    "Black's stones are X and White's are O. A + is an allowed point, and a ? is an offered stone.";

// A line's steps. When points or a number can mean only one kind of step, its word may be left out.
std::vector<Step> steps_in(const std::string& line, const Referee& referee) {
  const Machine& machine = referee.machine();
  const auto due = machine.actions(machine.after_any_keep(referee.state()));
  const bool bare = rules::squeeze(line).find_first_of("0123456789") <= 1;  // as in "2" or "g7 g9"
  const bool implied = bare && due.size() == 1 && due[0] != Action::place;
  const std::string text = implied ? fmt::format("{} {}", name_of(due[0]), line) : line;
  return protocol::parse_transcript(text, machine.rule().board()).steps;
}

// Plays all of the line's steps, or none and returns what is wrong. Half a line is seldom what was
// meant: an offer without its word would place its first stone.
std::string play_line(Referee& referee, const std::string& line) {
  std::vector<Step> steps;
  try {
    steps = steps_in(line, referee);
  } catch (const InputError& error) {
    return std::string(error.what()) + ".\n";
  }
  Referee trial = referee;
  for (const Step& step : steps) {
    const auto objection = trial.play(step);
    if (!objection) continue;
    return report::wrap(fmt::format(
        "'{}' is illegal: {}.{}", to_string(step, trial.machine().rule().board()),
        with_hint(*objection), steps.size() > 1 ? " Nothing on that line was played." : ""));
  }
  referee = trial;
  return {};
}

}  // namespace

void hold_dialogue(Referee& referee, std::FILE* screen) {
  const Machine& machine = referee.machine();
  fmt::print(screen, "{}\n{}", report::wrap(kHelp), report::situation(referee));
  while (!machine.finished(referee.state())) {
    const protocol::Colour colour = machine.to_act(referee.state());
    fmt::print(screen, "{} ({})> ", name_of(referee.state().holder(colour)), name_of(colour));
    std::fflush(screen);
    std::string line;
    if (!std::getline(std::cin, line)) break;
    const std::string word = rules::squeeze(line);
    if (word == "quit" || word == "exit" || word == "q") break;

    const std::string before = referee.transcript();
    std::string remark;
    if (word == "help" || word == "?") {
      remark = report::wrap(kHelp);
    } else if (word == "undo" || word == "u") {
      if (!referee.undo()) remark = "There is nothing to undo.\n";
    } else {
      remark = play_line(referee, line);
    }
    if (referee.transcript() != before && !machine.finished(referee.state())) {
      fmt::print(screen, "\n{}", report::situation(referee));
    }
    fmt::print(screen, "{}", remark);
  }
  fmt::print(screen, "\n");
}

}  // namespace jouseki::cli
