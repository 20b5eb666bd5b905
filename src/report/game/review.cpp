#include "report/game/review.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/units.h"
#include "board/openings.h"
#include "protocol/transcript.h"
#include "report/table.h"
#include "report/wrap.h"

namespace jouseki::report {
namespace {

using game::Judgement, game::Review, protocol::Decision;
using Grade = Judgement::Grade;

std::string_view name_of(Grade grade) {
  constexpr std::array kNames = {"forced", "sound", "mistake", "unjudged"};
  return kNames[static_cast<int>(grade)];
}

std::string maker_of(const Judgement& judgement, const std::string& name) {
  const Decision& decision = judgement.decision;
  std::string role = decision.player ? fmt::format("the {} player", name_of(*decision.player))
                                     : std::string(name_of(decision.by));
  if (name.empty()) return role;
  return fmt::format(
      "{} ({}{})", role, printable(name),
      judgement.assumes_a_swap ? ", unless they chose the wrong colour instead" : "");
}

// The move that a step plays or offers, from 1. Any other step has none.
std::optional<int> move_of(const Decision& decision) {
  using enum protocol::Action;
  const protocol::Action action = decision.step.action;
  if (action == swap || action == keep || action == declare) return {};
  return decision.before.position.size() + 1;
}

// Such as "i9", "swap" or "offer with g9".
std::string step_text(const Decision& decision) {
  const Board board = decision.before.position.board();
  if (decision.source == Decision::Source::stone &&
      decision.step.action == protocol::Action::offer) {
    return "offer with " + board.name(decision.step.point);
  }
  return to_string(decision.step, board);
}

// It is empty if the record has only one reading there.
std::string_view reading_text(const Decision& decision) {
  constexpr std::array kTexts = {"", "if placed", "if picked"};
  return kTexts[static_cast<int>(decision.reading)];
}

// The numbers of the steps that may or may not have been mistakes, ascending.
std::vector<std::uint64_t> unjudged_steps(const Review& review) {
  std::vector<std::uint64_t> numbers;
  for (const Judgement& judgement : review.judgements) {
    if (judgement.grade == Grade::unjudged) numbers.push_back(judgement.decision.number);
  }
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

std::string table_of(const Review& review) {
  constexpr auto kLeft = Table::Align::left;
  Table table(
      {{"step", kLeft}, {"by", kLeft}, {"value", kLeft}, {"points"}, {"lost"}, {"better", kLeft}});
  for (const Judgement& judgement : review.judgements) {
    const Decision& decision = judgement.decision;
    const bool is_forced = judgement.grade == Grade::forced;
    const bool shows_loss = judgement.loss().low > 0 || (!is_forced && judgement.loss().is_sure());
    const std::string better = better_text(judgement);
    table.add({(move_of(decision) ? "" : "   ") + numbered_step(decision),
               std::string(name_of(decision.by)),
               is_forced ? "forced" : to_string(judgement.taken.words),
               is_forced ? "" : points_text(judgement.taken.points),
               shows_loss ? loss_text(judgement.loss()) : "",
               better.empty() ? "" : better + " (" + points_text(judgement.best.points) + ")"});
  }
  return table.to_string();
}

std::string verdict_of(const ReviewedGame& game, bool says_if_none) {
  std::string text;
  std::vector<std::string> unjudged;
  for (const Judgement& judgement : game.review.judgements) {
    if (judgement.grade == Grade::mistake)
      text += wrap(judgement_text(judgement, game.name_of_maker(judgement)));
    if (judgement.grade == Grade::unjudged) unjudged.push_back(numbered_step(judgement.decision));
  }
  if (unjudged.empty()) return text.empty() && says_if_none ? "No step was a mistake.\n" : text;
  return text + wrap(fmt::format("{} not judged, as scores are missing or in doubt: {}.",
                                 unjudged.size() == 1 ? "One step was" : "These steps were",
                                 fmt::join(unjudged, ", ")));
}

std::string fork_text(const protocol::Replay::Fork& fork, const Review& review) {
  const int move = fork.state.position.size() + 1;
  const auto is_picked = [&](const Judgement& judgement) {
    return judgement.decision.number == fork.number &&
           judgement.decision.reading == Decision::Reading::if_picked;
  };
  const auto picked = std::ranges::find_if(review.judgements, is_picked);
  if (picked == review.judgements.end()) {
    return fmt::format("Move {} may have been placed in the opening, or played after its end. ",
                       move);
  }
  return fmt::format("Move {} may have been either placed or picked from an offer{}. ", move,
                     picked->in_best_reading ? ", and to offer was best" : "");
}

}  // namespace

std::string assumptions_of(const Review& review) {
  const protocol::Replay& replay = review.replay;
  std::string text;
  if (replay.lacks_swaps()) {
    text +=
        "No swaps were read from the record, so each step is judged for the colour that took it. "
        "Its player may have ended with the other colour. ";
  }
  if (const Decision* declaration = replay.assumed_declaration()) {
    text += fmt::format("The record has no declaration, so the best one is assumed, which is {}. ",
                        declaration->step.number);
  }
  for (const protocol::Replay::Fork& fork : replay.forks) text += fork_text(fork, review);
  if (std::ranges::any_of(replay.decisions, [](const Decision& decision) {
        return decision.source == Decision::Source::stone &&
               decision.step.action == protocol::Action::pick;
      })) {
    text += "An offer that is not recorded counts as the best one with the stone that stayed. ";
  }
  return std::string(trimmed(text));
}

std::string numbered_step(const Decision& decision) {
  const std::optional<int> move = move_of(decision);
  const std::string_view reading = reading_text(decision);
  return (move ? fmt::format("{}. ", *move) : "") + step_text(decision) +
         (reading.empty() ? "" : fmt::format(" ({})", reading));
}

std::string better_text(const Judgement& judgement) {
  if (judgement.better)
    return to_string(*judgement.better, judgement.decision.before.position.board());
  return judgement.loss().low > 0 ? "another pick" : "";
}

std::string loss_text(game::Range loss) {
  if (loss.is_sure()) return with_commas(loss.low);
  if (loss.high == game::kInfinite) return "at least " + with_commas(loss.low);
  return with_commas(loss.low) + " to " + with_commas(loss.high);
}

std::string judgement_text(const Judgement& judgement, const std::string& name) {
  const Decision& decision = judgement.decision;
  const std::string subject = move_of(decision)
                                  ? fmt::format("'{}'", numbered_step(decision))
                                  : fmt::format("'{}' after move {}", numbered_step(decision),
                                                decision.before.position.size());
  const std::string taken = value_text(judgement.taken);
  switch (judgement.grade) {
    case Grade::forced:
      return subject + " was forced.";
    case Grade::sound:
      return fmt::format("{} was sound: {} for {}.", subject, taken, maker_of(judgement, name));
    case Grade::unjudged:
      return subject + " was not judged.";
    case Grade::mistake:
      break;
  }
  const std::string better = judgement.better ? "'" + better_text(judgement) + "' is"
                                              : "every such offer has a stone that is at least";
  return fmt::format("{} was a mistake by {} that cost {} points: {}, where {} {}.", subject,
                     maker_of(judgement, name), loss_text(judgement.loss()), taken, better,
                     value_text(judgement.best));
}

Json judgement_json(const Judgement& judgement, const std::string& name) {
  const Decision& decision = judgement.decision;
  const Board board = decision.before.position.board();
  Json json = {{"number", decision.number},
               {"step", step_text(decision)},
               {"player", decision.player ? Json(name_of(*decision.player)) : Json()},
               {"colour", fold(name_of(decision.by))},
               {"name", text_json(name)},
               {"assumes_a_swap", judgement.assumes_a_swap},
               {"reading", text_json(reading_text(decision))},
               {"grade", name_of(judgement.grade)}};
  json.update(value_json(judgement.taken));
  json.update({{"lost", points_json(judgement.loss())},
               {"best", judgement.better ? Json(to_string(*judgement.better, board)) : Json()}});
  return json;
}

std::string ReviewedGame::opening() const {
  const Opening* found = opening_of(review.replay.state.position);
  return found == nullptr ? "" : found->title();
}

const std::string& ReviewedGame::name_of_maker(const Judgement& judgement) const {
  static const std::string kUnknown;
  if (!judgement.ends_as) return kUnknown;
  return judgement.ends_as == protocol::Colour::black ? game.black : game.white;
}

std::string ReviewedGame::heading() const {
  std::string text = opening();
  for (const auto& [name, colour] : {std::pair(game.black, "Black"), {game.white, "White"}}) {
    if (!name.empty())
      text += fmt::format("{}{} ended as {}", text.empty() ? "" : ", ", printable(name), colour);
  }
  return text.empty() ? "" : text + '\n';
}

std::string ReviewedGame::to_text(bool with_table) const {
  with_table = with_table && !review.judgements.empty();
  const std::string assumptions = assumptions_of(review);
  return (with_table ? table_of(review) + '\n' : "") + verdict_of(*this, with_table) +
         (assumptions.empty() ? "" : wrap(assumptions));
}

Json ReviewedGame::to_json() const {
  const std::vector<std::uint64_t> unjudged = unjudged_steps(review);
  const Decision* declaration = review.replay.assumed_declaration();
  Json json = {{"opening", text_json(opening())},
               {"names", {{"black", text_json(game.black)}, {"white", text_json(game.white)}}},
               {"lacks_swaps", review.replay.lacks_swaps()},
               {"assumed_declaration", declaration ? Json(declaration->step.number) : Json()},
               {"review", Json::array()},
               {"mistakes", Json::array()},
               {"unjudged", unjudged.size()},
               {"unjudged_steps", unjudged}};
  for (const Judgement& judgement : review.judgements)
    json["review"].push_back(judgement_json(judgement, name_of_maker(judgement)));
  for (const Judgement* mistake : review.graded(Grade::mistake)) {
    const Json all = judgement_json(*mistake, "");
    Json& entry = json["mistakes"].emplace_back();
    for (const char* key : {"number", "step", "player", "best"}) entry[key] = all[key];
  }
  return json;
}

}  // namespace jouseki::report
