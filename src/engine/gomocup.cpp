#include "engine/gomocup.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <initializer_list>

#include "base/text.h"
#include "base/units.h"
#include "ratings/score.h"

namespace jouseki::engine::gomocup {
namespace {

// Takes the next word off the text. It is empty at the end.
std::string_view take_word(std::string_view& text) {
  constexpr std::string_view kGaps = " \t|:=;()[]";
  text = after_all(text, is_among(kGaps));
  const std::string_view word = text.substr(0, text.find_first_of(kGaps));
  text.remove_prefix(word.size());
  return word;
}

// Takes the word after the first of those that name a score.
Reply read_evaluation(std::string_view text, std::initializer_list<std::string_view> names) {
  while (!text.empty()) {
    if (std::ranges::count(names, take_word(text)) == 0) continue;
    std::string_view score = take_word(text);
    if (score.ends_with(',')) score.remove_suffix(1);
    return {Reply::Kind::evaluation, ratings::whole_score(score)};
  }
  return {};
}

Reply read_move(std::string line, Board board) {
  std::erase(line, ' ');
  const auto comma = line.find(',');
  if (comma == line.npos) return {};
  const auto x = parse_number<int>(line.substr(0, comma));
  const auto y = parse_number<int>(line.substr(comma + 1));
  if (!x || !y || line.find('-') != line.npos) return {};
  if (!board.contains(*x, *y)) return {Reply::Kind::move};
  return {.kind = Reply::Kind::move, .point = board.point(*x, board.size() - 1 - *y)};
}

}  // namespace

std::string start(Board board) { return fmt::format("START {}\n", board.size()); }

std::string terms(const Settings& settings) {
  constexpr std::array kRuleOfGame = {4, 1, 0};
  const int rule = kRuleOfGame[static_cast<int>(settings.game.value_or(ratings::Game::renju))];
  // With a clock for the match, an engine would hurry more with every position.
  std::string text = fmt::format("INFO rule {}\nINFO timeout_match 0\n", rule);
  if (settings.nodes) text += fmt::format("INFO max_node {}\n", *settings.nodes);
  if (settings.turn_ms) text += fmt::format("INFO timeout_turn {}\n", *settings.turn_ms);
  // The protocol's number for no limit. Without it, Embryo ignores timeout_turn.
  return text + "INFO time_left 2147483647\n";
}

std::string question(const Position& position) {
  const Board board = position.board();
  std::string text = "BOARD\n";
  for (int move = 0; move < position.size(); ++move) {
    const bool own = (position.size() - move) % 2 == 0;
    text += fmt::format("{},{},{}\n", board.column(position[move]),
                        board.size() - 1 - board.row(position[move]), own ? 1 : 2);
  }
  return text + "DONE\n";
}

Reply Reply::parse(std::string_view line, Board board) {
  const std::string folded = fold(line);
  std::string_view rest = folded;
  const std::string_view first = take_word(rest);
  if (first == "ok") return {Kind::ok};
  if (first == "error") return {Kind::error};
  if (first == "message") return read_evaluation(rest, {"eval", "ev"});
  if (first == "debug") return {};
  // Built with a recent GCC, PentaZen prints its depths as bytes, and 10 and 13 break its MESSAGE.
  const Reply move = read_move(folded, board);
  return move.kind == Kind::move ? move : read_evaluation(folded, {"ev"});
}

}  // namespace jouseki::engine::gomocup
