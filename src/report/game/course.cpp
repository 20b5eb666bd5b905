#include "report/game/course.h"

#include <fmt/format.h>

#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "game/repertoire/course.h"
#include "protocol/transcript.h"
#include "protocol/wording.h"

namespace jouseki::report {
namespace {

constexpr std::string_view kLacksScores =
    "Some variants have no score. The repertoire takes only steps whose whole strategy has scores, "
    "so a better step may exist.";

// Many situations have the same turn, so it lists each turn once.
class CourseWriter {
 public:
  explicit CourseWriter(const protocol::Machine& machine)
      : machine_(machine), board_(machine.rule().board()) {}

  Json seat_json(protocol::Player seat, const std::vector<game::Course::Situation>& situations) {
    if (situations.empty()) return {};
    Json list = Json::array();
    for (const auto& situation : situations) list.push_back(situation_json(seat, situation));
    return list;
  }

  Json table_json(const game::Course::Table& table) const {
    const int side = board_.square_of(table.back().point);
    const int reach = side / 2;
    std::vector<Json> points(static_cast<std::size_t>(side) * side);
    std::map<Key, std::vector<Point>> classes;
    for (const game::Course::Entry& stone : table) {
      const Offset at = offset_of(board_, stone.point);
      points[(reach - at.y) * side + reach + at.x] = range_json(stone.points);
      classes[stone.identity].push_back(stone.point);
    }
    Json alike = Json::array();
    for (const auto& [identity, stones] : classes) {
      if (stones.size() > 1) alike.push_back(protocol::to_string(stones, board_));
    }
    return {{"points", std::move(points)}, {"alike", std::move(alike)}};
  }

  const Json& turns() const { return turns_; }

 private:
  using Action = protocol::Action;

  static Json range_json(game::Range points) {
    if (points.is_sure()) return points.low;
    return Json::array({points.low == -game::kInfinite ? Json() : Json(points.low),
                        points.high == game::kInfinite ? Json() : Json(points.high)});
  }

  // Browsers keep progress under these names, so they must not change.
  static std::string name_of_turn(protocol::Player seat, protocol::Turn turn) {
    return fmt::format("{}.{}.{}{}", turn.stage, turn.declared,
                       turn.colour_of(seat) == protocol::Colour::black ? 'b' : 'w',
                       turn.picking ? "p" : "");
  }

  std::size_t number_of_turn(protocol::Player seat, protocol::Turn turn) {
    const auto [entry, is_new] = numbers_.try_emplace(name_of_turn(seat, turn), turns_.size());
    if (!is_new) return entry->second;
    Json json = {{"name", entry->first},
                 {"own", machine_.to_decide(turn) == seat},
                 {"colour", fold(name_of(turn.colour_of(seat)))}};
    for (const Action action : {Action::place, Action::offer, Action::pick}) {
      if (!machine_.allows(turn, action)) continue;
      json["stones"] = {{"action", name_of(action)},
                        {"count", action == Action::place ? 1 : machine_.stones_to_offer(turn)},
                        {"square", machine_.stage(turn).square}};
    }
    turns_.push_back(std::move(json));
    return entry->second;
  }

  Json situation_json(protocol::Player seat, const game::Course::Situation& situation) {
    const protocol::State& state = situation.state;
    Json json = {{"turn", number_of_turn(seat, state)}, {"branches", Json::array()}};
    for (const auto& [step, points, to, symmetry] : situation.branches) {
      Json branch = Json::array({text_of(step), points});
      if (to) branch.insert(branch.end(), {*to, symmetry});
      json["branches"].push_back(std::move(branch));
    }
    if (situation.opening != nullptr) json["opening"] = situation.opening->title();
    if (situation.asks_card) json["card"] = state.position.to_string();
    if (situation.bar) json["bar"] = *situation.bar;
    for (const auto& [step, points] : situation.steps) {
      json["steps"][text_of(step)] = range_json(points);
    }
    if (situation.table) json["table"] = *situation.table;
    if (!situation.spare.empty()) json["spare"] = protocol::to_string(situation.spare, board_);
    for (const auto& [step, own, theirs] : situation.refutations) {
      json["refutations"][text_of(step)] = Json::array({texts_of(own), texts_of(theirs)});
    }
    if (!situation.unscored.empty()) json["unscored"] = texts_of(situation.unscored);
    return json;
  }

  std::string text_of(const protocol::Step& step) const {
    return protocol::to_string(step, board_);
  }

  Json texts_of(const std::vector<protocol::Step>& steps) const {
    Json texts = Json::array();
    for (const protocol::Step& step : steps) texts.push_back(text_of(step));
    return texts;
  }

  const protocol::Machine& machine_;
  Board board_;
  Json turns_ = Json::array();
  std::map<std::string, std::size_t> numbers_;  // of the turns, by their names
};

}  // namespace

Json course_json(const game::Game& game, const game::Trust& trust, const game::Style& style,
                 const game::Repertoires& repertoires, const std::string& title,
                 const std::string& about) {
  const game::Course course = make_course(game, trust, style, repertoires);
  CourseWriter writer(game.machine());
  Json seats;
  Json positions;
  for (const protocol::Player seat : game::kBothSeats) {
    const std::string name(name_of(seat));
    const auto& repertoire = repertoires[static_cast<int>(seat)];
    seats[name] = writer.seat_json(seat, course.seats[static_cast<int>(seat)]);
    positions[name] = repertoire ? repertoire->positions.size() : 0;
  }
  Json tables = Json::array();
  for (const game::Course::Table& table : course.tables) tables.push_back(writer.table_json(table));

  Json json = {{"title", title},
               {"about", game.unscored() > 0 ? fmt::format("{}\n{}", about, kLacksScores) : about},
               {"rule", game.rule().to_string()},
               {"instructions", protocol::instructions(game.rule())},
               {"size", game.rule().board().size()},
               {"margin", trust.margin},
               {"slack", style.slack},
               {"steered_to", style.opening != nullptr ? Json(style.opening->title()) : Json()},
               {"positions", std::move(positions)},
               {"turns", writer.turns()},
               {"tables", nullptr},
               {"seats", nullptr}};
  // An object that grows copies what it holds, so the large parts go in last.
  json["tables"] = std::move(tables);
  json["seats"] = std::move(seats);
  return json;
}

}  // namespace jouseki::report
