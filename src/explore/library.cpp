#include "explore/library.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/units.h"
#include "import/reading.h"
#include "protocol/transcript.h"
#include "report/game/ability_words.h"

namespace jouseki::explore {
namespace {

constexpr std::size_t kHolesListed = 200;

report::Json list_of_holes(const game::Repertoire& lacking, Board board) {
  report::Json list = report::Json::array();
  for (const game::Hole* hole : report::first_holes(lacking, kHolesListed)) {
    list.push_back({{"steps", to_string(hole->steps, board)},
                    {"answer", to_string(hole->answer, board)},
                    {"to_learn", hole->lessons.size()}});
  }
  return list;
}

KeyMap<int> count_lessons(const game::Repertoires& lacking) {
  KeyMap<int> counts;
  for (const auto& [variant, line] : game::lines_of(lacking)) {
    for (int moves = 1; moves <= line.size(); ++moves)
      ++counts.insert(line.first(moves).key()).first;
  }
  return counts;
}

}  // namespace

Library::Library(const std::vector<std::string>& paths, importing::ReadOptions options,
                 const importing::Warn& warn) {
  options.max_stones = kMaxMoves;
  const std::vector<importing::Reading> readings = importing::read_files(
      paths, options,
      [&](const Stones& stones, int size) { positions_.insert(key_of(stones, size)); });
  importing::report_readings(readings, options.least_stones, warn);
  std::uint64_t lines = 0;
  for (const importing::Reading& reading : readings) lines += reading.lines;
  summary_ = fmt::format(
      "{}: {}", paths.size() == 1 ? scores::file_name(paths[0]) : counted(readings.size(), "file"),
      counted(lines, "line"));
}

Holes Library::holes(const game::Analyst& analyst, std::optional<int> obvious) const {
  const game::Repertoires lacking = game::find_repertoires(
      analyst.game(), preparation(analyst.trust(), obvious), {game::Aim::fill_holes});
  report::Json seats = report::Json::array();
  for (const game::Player seat : game::kBothSeats) {
    const auto& own = lacking[static_cast<int>(seat)];
    seats.push_back({{"seat", name_of(seat)},
                     {"summary", report::describe_readiness(seat, own)},
                     {"holes", own ? list_of_holes(*own, analyst.game().rule().board())
                                   : report::Json::array()}});
  }
  return {std::move(seats), count_lessons(lacking)};
}

}  // namespace jouseki::explore
