// Gathers the games of a player's files, for a review.
#include <fmt/format.h>

#include <utility>

#include "base/units.h"
#include "import/reading.h"

namespace jouseki::importing {
namespace {

// `read` is called with the options, and returns the readings.
template <class Read>
std::vector<RecordedGame> gather_games(Read read, std::size_t most, ReadOptions options,
                                       const Warn& warn) {
  std::vector<RecordedGame> games;
  options.on_game = [&](RecordedGame game) {
    if (games.size() == most) {
      refuse({fmt::format("there are more than the limit of {} for one review",
                          counted(most, "game"))});
    }
    games.push_back(std::move(game));
  };
  std::vector<Reading> readings = read(options, [](const Stones&, int) {});
  auto game = games.begin();
  for (Reading& reading : readings) {
    // A position that no game leads to is of no use here.
    reading.lines = reading.recorded_games;
    reading.most_stones = 0;
    for (std::uint64_t i = 0; readings.size() > 1 && i < reading.recorded_games; ++i, ++game) {
      game->place = reading.name + (game->place.empty() ? "" : ", ") + game->place;
    }
  }
  report_readings(readings, options.least_stones, warn);
  if (options.player == nullptr) return games;
  const std::string& name = options.player->found();
  if (games.empty()) throw InputError("no game of " + quote(name) + " could be read");
  for (const Reading& reading : readings) {
    if (reading.unnamed_games == 0) continue;
    warn({fmt::format("{}: {} with no players' names may be someone else's", reading.name,
                      counted(reading.unnamed_games, "game"))});
  }
  return games;
}

}  // namespace

std::vector<RecordedGame> read_recorded_games(const std::vector<std::string>& paths,
                                              ReadOptions options, const Warn& warn) {
  return gather_games(std::bind_front(read_files, paths), kMostRecordedGames, std::move(options),
                      warn);
}

std::vector<RecordedGame> read_recorded_games(io::InputFile& input, std::size_t most,
                                              ReadOptions options, const Warn& warn) {
  const auto read = [&](const ReadOptions& with, const VisitPosition& visit) {
    return std::vector{read_games(input, with, visit)};
  };
  return gather_games(read, most, std::move(options), warn);
}

}  // namespace jouseki::importing
