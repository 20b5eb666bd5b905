#include "report/game/advice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "base/units.h"
#include "board/diagram.h"
#include "game/repertoire/notes.h"
#include "protocol/transcript.h"
#include "protocol/wording.h"
#include "report/table.h"
#include "report/wrap.h"
#include "rules/names.h"

namespace jouseki::report {
namespace {

using game::Advice, game::Option, protocol::Action, protocol::State;

constexpr std::size_t kMaxRows = 10;
constexpr std::size_t kMaxInAList = 24;

// Such as "win (+177)".
std::string to_string(const game::Value& value) {
  const std::string points = points_text(value.points);
  return to_string(value.words) + (points == "?" ? "" : " (" + points + ")");
}

// The stones that may not lose, and each of their mirror images.
std::string board_of(const Advice& advice, const State& state) {
  std::map<Key, std::string> marks;
  for (const auto& [step, value, then] : advice.options) {
    const game::Range range = value.words;
    if (range.high < 0 || (step.action != Action::place && step.action != Action::pick)) continue;
    marks[state.position.after(step.point).key()] = !range.is_sure() ? "?"
                                                    : range.low > 0  ? "W"
                                                                     : "=";
  }
  Diagram diagram{.position = state.position, .crop = std::min(7, state.position.board().size())};
  for (int number = 0; number < state.position.board().points() && !marks.empty(); ++number) {
    const auto point = static_cast<Point>(number);
    if (state.position.occupied(point)) continue;
    if (state.picking && std::ranges::count(state.offered_points(), point) == 0) continue;
    const auto mark = marks.find(state.position.after(point).key());
    if (mark != marks.end()) diagram.labels.push_back({point, mark->second});
  }
  return diagram.to_text() +
         (marks.empty() ? "" : "A stone at W wins, one at = is even, and one at ? is unsure.\n");
}

std::string mistakes_of(const Advice& advice, Board board) {
  std::string text;
  for (const auto& [number, player, taken, best] : advice.mistakes) {
    text += wrap(
        fmt::format("Step {}, '{}', was a mistake of the {} player's: {}, where '{}' is {}.",
                    number, to_string(taken.step, board), name_of(player), to_string(taken.value),
                    to_string(best.step, board), to_string(best.value)));
  }
  return text;
}

std::string unjudged_of(const Advice& advice) {
  if (advice.unjudged.empty()) return "";
  const std::vector<std::uint64_t> steps(advice.unjudged.begin(), advice.unjudged.end());
  const bool one = steps.size() == 1;
  return wrap(fmt::format(
      "Step{} {} {} not judged, as the scores that {} on are missing or in doubt.", one ? "" : "s",
      list_ranges(steps, with_commas), one ? "was" : "were", one ? "it depends" : "they depend"));
}

std::string table_of(std::span<const Option> options, Board board) {
  constexpr auto kLeft = Table::Align::left;
  Table table({{"step", kLeft}, {"value", kLeft}, {"points"}, {"score"}, {"after", kLeft}});
  for (const auto& [step, value, then] : options) {
    table.add({to_string(step, board), to_string(value.words), points_text(value.points),
               then && then->score ? game::to_string(*then->score) : "",
               then ? to_string(then->steps, board) : ""});
  }
  return table.to_string();
}

// A list for each range.
std::string lists_of(std::span<const Option> options, Board board) {
  std::map<game::Range, std::vector<std::string>, std::greater<>> lists;
  for (const Option& option : options)
    lists[option.value.words].push_back(to_string(option.step, board));
  std::string text;
  for (const auto& [range, steps] : lists) {
    const auto shown = std::span(steps).first(std::min(steps.size(), kMaxInAList));
    const std::size_t more = steps.size() - shown.size();
    text += wrap(fmt::format("{}{}", fmt::join(shown, ", "),
                             more > 0 ? fmt::format(" and {} more", more) : ""),
                 to_string(range) + ": ");
  }
  return text;
}

// The steps so far and then those of best play, as one transcript.
std::string whole_line(const Advice& advice, const protocol::Referee& referee) {
  const Board board = referee.machine().rule().board();
  return std::string(trimmed(referee.transcript() + ' ' + to_string(advice.line.steps, board)));
}

std::string body_of(const Advice& advice, const protocol::Referee& referee) {
  const State& state = referee.state();
  const Board board = state.position.board();
  const auto& score = advice.line.score;
  std::string text = board_of(advice, state) + '\n' + mistakes_of(advice, board) +
                     unjudged_of(advice) + wrap(what_next(referee.machine(), state));
  text +=
      fmt::format("Value for the {} player: {}\n", name_of(advice.player), to_string(advice.value));
  if (advice.options.empty())
    return text + (score ? "Score for Black: " + game::to_string(*score) + '\n' : "");

  const std::span<const Option> options = advice.options;
  const std::size_t rows = std::min(kMaxRows, options.size());
  text += '\n' + table_of(options.first(rows), board);
  if (rows < options.size())
    text += "\nThe other steps:\n" + lists_of(options.subspan(rows), board);
  const char* title = advice.value.points.is_sure()  ? "Best play"
                      : advice.value.words.is_sure() ? "The surest line so far"
                                                     : "Best play is not known. One way on";
  return text + fmt::format("\n{}: {}\n", title, whole_line(advice, referee));
}

std::string legend_of(const Advice& advice) {
  const bool is_exact = std::ranges::all_of(
      advice.options, [](const Option& option) { return option.value.points.is_sure(); });
  return std::string(
             "Points are for the player who decides, and the score is for Black. Both are where "
             "best play ends. ") +
         (is_exact ? ""
                   : "Where the points are a range, a better line may exist than the one whose "
                     "score is shown. ");
}

Json value_json(const game::Value& value) {
  const game::Range range = value.words;
  return {{"value", range.is_sure() ? Json(game::name_of_value(range.low)) : Json()},
          {"at_least", game::name_of_value(range.low)},
          {"at_most", game::name_of_value(range.high)},
          {"points", points_json(value.points)}};
}

Json score_of(const std::optional<game::Line>& line) {
  return line && line->score ? Json(line->score->value) : Json();
}

}  // namespace

Json advice_json(const Advice& advice, const protocol::Referee& referee, const Terms& terms) {
  const Board board = referee.machine().rule().board();
  const bool over = advice.options.empty();
  Json json = {{"rule", referee.machine().rule().to_string()}};
  json.update(terms.to_json());
  json.update({{"position", referee.state().position.to_string()},
               {"black", name_of(referee.state().black)},
               {"to_decide", over ? Json() : Json(name_of(advice.player))}});
  json.update(value_json(advice.value));
  json["steps"] = json["mistakes"] = Json::array();
  for (const auto& [step, value, then] : advice.options) {
    Json& entry = json["steps"].emplace_back(Json{{"step", to_string(step, board)}});
    entry.update(value_json(value));
    entry["score"] = score_of(then);
  }
  for (const auto& [number, player, taken, best] : advice.mistakes) {
    json["mistakes"].push_back({{"number", number},
                                {"step", to_string(taken.step, board)},
                                {"player", name_of(player)},
                                {"best", to_string(best.step, board)}});
  }
  json.update({{"unjudged", advice.unjudged.size()},
               {"unjudged_steps", advice.unjudged},
               {"line", whole_line(advice, referee)},
               {"score", score_of(advice.line)}});
  return json;
}

std::string advice_text(const Advice& advice, const protocol::Referee& referee, const Terms& terms,
                        const std::string& typed_rule) {
  return fmt::format("{}\n{}\n{}{}", rules::with_title(typed_rule, referee.machine().rule()),
                     body_of(advice, referee), wrap(legend_of(advice) + terms.sentence()),
                     terms.last_lines());
}

}  // namespace jouseki::report
