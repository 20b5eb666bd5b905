#include "engine/gomocup.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <initializer_list>

#include "base/text.h"
#include "base/units.h"
#include "scores/score.h"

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

// The word after the first of those names, if one of them is there.
std::optional<std::string_view> value_of(std::string_view text,
                                         std::initializer_list<std::string_view> names) {
  while (!text.empty()) {
    if (std::ranges::count(names, take_word(text)) == 0) continue;
    return before_all(take_word(text), is_among(","));
  }
  return {};
}

Reply evaluation_in(std::string_view text, std::string_view score) {
  const std::string_view depths = value_of(text, {"depth", "dep"}).value_or("");  // such as 7-10
  const std::string_view nodes = value_of(text, {"node", "nodes", "nd", "n"}).value_or("");
  return {Reply::Kind::evaluation,
          {scores::whole_score(score), parse_number<int>(depths.substr(0, depths.find('-'))),
           parse_number<std::uint64_t>(nodes), take_word(text) == "speed"}};
}

// An engine may list several moves, as "multipv 2 ev 40" or "(2) 40". Only the first is its best.
Reply read_message(std::string_view text) {
  std::string_view rest = text;
  const std::string_view first = take_word(rest);
  const bool listed = trimmed(text).starts_with('(') && parse_number<int>(first);
  const std::string_view place = listed ? first : value_of(text, {"multipv"}).value_or("1");
  const auto score = listed ? take_word(rest) : value_of(text, {"eval", "ev"});
  if (!score || place != "1" || first == "pondering") return {Reply::Kind::message};
  return evaluation_in(text, *score);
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
  constexpr std::array kNumberOfRuleset = {4, 1, 0};
  const int rule = kNumberOfRuleset[static_cast<int>(settings.ruleset)];
  // Rapfi rewrites its database in place when it ends, if a search has added to it. Several at once
  // would destroy it. The protocol has other engines ignore a key that they do not know.
  std::string text = "INFO DATABASE_READONLY 1\n";
  // With a clock for the match, an engine would hurry more with every position.
  text += fmt::format("INFO rule {}\nINFO timeout_match 0\n", rule);
  const auto [nodes, milliseconds] = settings.effort;
  if (nodes > 0) text += fmt::format("INFO max_node {}\n", nodes);
  if (milliseconds > 0) text += fmt::format("INFO timeout_turn {}\n", milliseconds);
  // The protocol's number for no limit. Without it, Embryo ignores timeout_turn.
  return text + "INFO time_left 2147483647\n";
}

std::string question(Board board, std::span<const Point> moves) {
  std::string text = "BOARD\n";
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const bool own = (moves.size() - i) % 2 == 0;
    text += fmt::format("{},{},{}\n", board.column(moves[i]),
                        board.size() - 1 - board.row(moves[i]), own ? 1 : 2);
  }
  return text + "DONE\n";
}

Reply Reply::parse(std::string_view line, Board board) {
  const std::string folded = fold(line);
  std::string_view rest = folded;
  const std::string_view first = take_word(rest);
  if (first == "ok") return {Kind::ok};
  if (first == "error") return {Kind::error};
  if (first == "unknown" || first.starts_with('?')) return {Kind::unknown};
  if (first == "message") return read_message(rest);
  if (first == "debug") return {Kind::message};
  if (const Reply move = read_move(folded, board); move.kind == Kind::move) return move;
  // Built with a recent GCC, PentaZen prints its depths as bytes, and 10 and 13 break its MESSAGE.
  const auto score = value_of(folded, {"ev"});
  return score ? evaluation_in(folded, *score) : Reply();
}

}  // namespace jouseki::engine::gomocup
