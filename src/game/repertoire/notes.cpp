#include "game/repertoire/notes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <unordered_set>

#include "base/units.h"
#include "board/line.h"
#include "protocol/transcript.h"

namespace jouseki::game {
namespace {

std::string describe(const protocol::Step& step, Board board) {
  if (step.action == Action::place) return "play " + board.name(step.point);
  if (step.action != Action::pick) return to_string(step, board);
  return fmt::format("pick the first of {} that is offered, or its mirror image",
                     protocol::to_string(step.offered, board));
}

// One note serves all the numbers declared that get the same answer.
void add_decisions(const Repertoire& repertoire, Notes& notes) {
  struct Answer {
    const Decision* decision;
    std::string text;
    std::vector<std::uint64_t> declared;
  };
  std::vector<Answer> answers;
  std::map<std::tuple<std::uint64_t, Player, std::string>, std::size_t> places;
  for (const Decision& decision : repertoire.decisions) {
    const std::string text = describe(decision.step, decision.line.board());
    const auto [place, is_new] =
        places.try_emplace({pack_line(decision.line), decision.turn.black, text}, answers.size());
    if (is_new) answers.push_back({&decision, text, {}});
    if (decision.turn.declared > 0)
      answers[place->second].declared.push_back(decision.turn.declared);
  }
  for (auto& [decision, text, declared] : answers) {
    std::ranges::sort(declared);
    const std::string numbers = list_ranges(declared, with_commas);
    notes.emplace_back(
        decision->line,
        fmt::format("The {} player, as {}{}: {}.", name_of(repertoire.seat),
                    name_of(decision->turn.colour_of(repertoire.seat)),
                    declared.empty() ? "" : ", with " + numbers + " declared", text));
  }
}

std::string describe(const scores::Score& score, int margin) {
  constexpr std::array kVerdicts = {"White wins", "even", "Black wins"};
  const char* verdict = kVerdicts[static_cast<int>(score.verdict(margin)) + 1];
  if (score.is_verdict) return fmt::format("Verdict: {}.", verdict);
  return fmt::format("Score for Black: {} ({}).", to_string(score), verdict);
}

}  // namespace

Notes notes_on_strategies(const Repertoires& repertoires, int margin) {
  Notes notes;
  std::unordered_set<std::uint64_t> scored;
  for (const auto& repertoire : repertoires) {
    if (!repertoire) continue;
    for (const auto& [line, variant, score] : repertoire->lessons) {
      if (scored.insert(pack_line(line)).second) notes.emplace_back(line, describe(score, margin));
    }
  }
  for (const auto& repertoire : repertoires) {
    if (repertoire) add_decisions(*repertoire, notes);
  }
  return notes;
}

Notes notes_on_holes(const Repertoires& repertoires, int margin) {
  Notes notes;
  for (const auto& repertoire : repertoires) {
    if (!repertoire) continue;
    for (const Hole& hole : repertoire->holes) {
      for (const auto& [line, variant, score] : hole.lessons) {
        notes.emplace_back(
            line, fmt::format("The {} player has a hole after {}. {}", name_of(repertoire->seat),
                              to_string(hole.steps, line.board()), describe(score, margin)));
      }
    }
  }
  return notes;
}

std::string to_string(const scores::Score& score) {
  if (score.is_verdict) return std::string(name_of(score.verdict(0)));
  return score.value == 0 ? "0" : fmt::format("{:+}", score.value);
}

}  // namespace jouseki::game
