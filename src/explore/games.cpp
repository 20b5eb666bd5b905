#include "explore/games.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "base/file.h"
#include "base/units.h"
#include "explore/lines.h"
#include "import/reading.h"
#include "protocol/transcript.h"
#include "report/game/review.h"
#include "web/server.h"

namespace jouseki::explore {
namespace {

// The readers take a descriptor, so the bytes go into a file that exists only in memory.
io::InputFile input_of(const std::string& bytes, const std::string& encoding) {
  const std::string name = "the game";
  const File file(::memfd_create("game", MFD_CLOEXEC), name);
  file.write(bytes);
  ::lseek(file.descriptor(), 0, SEEK_SET);
  return {::dup(file.descriptor()), name, encoding};
}

// A request's own limit does not bound what gzip makes of it.
void check_size(io::InputFile input) {
  std::size_t size = 0;
  for (std::string_view bytes = input.peek(); !bytes.empty(); bytes = input.peek()) {
    size += bytes.size();
    if (size > web::kLongestBody) {
      throw InputError(input.name() + " has more than the limit of " +
                       format_bytes(web::kLongestBody));
    }
    input.skip(bytes.size());
  }
}

report::Json entry_of(const importing::RecordedGame& game, game::Reviewer& reviewer) {
  using report::Json;
  const report::ReviewedGame reviewed{game, reviewer.review(game.record)};
  const auto mistakes = reviewed.review.graded(game::Judgement::Grade::mistake);
  const auto illegal = why_illegal(reviewed.review.replay);
  return {
      {"place", game.place + (game.rule.empty() ? "" : " (" + game.rule + ")")},
      {"black", game.black},
      {"white", game.white},
      {"opening", reviewed.opening()},
      {"game", to_string(game.record.steps, reviewed.board())},
      {"swaps", game.record.notes_swaps ? "noted" : "unknown"},
      {"end", end_of(reviewed.review)},
      {"mistake", mistakes.empty() ? Json() : Json(report::numbered_step(mistakes[0]->decision))},
      {"illegal", illegal ? Json(*illegal) : Json()}};
}

}  // namespace

report::Json games_in(const std::string& bytes, const Intake& intake, game::Reviewer& reviewer) {
  using report::Json;
  const Rule& rule = reviewer.solver().tree().rule();
  Json warnings = Json::array();
  const auto warn = [&](const importing::Warning& warning) {
    warnings.push_back(intake.describe_warning(warning));
  };
  std::vector<importing::RecordedGame> games;
  try {
    check_size(input_of(bytes, intake.encoding));
    io::InputFile input = input_of(bytes, intake.encoding);
    games = importing::read_recorded_games(
        input, kMostGames, importing::options_for(rule, intake.encoding, intake.format), warn);
    if (std::ranges::any_of(
            games, [&](const auto& game) { return input.is_garbled(game.black + game.white); })) {
      warn({"a player's name is garbled, as " + input.encoding_fault(),
            {importing::Remedy::name_encoding}});
    }
  } catch (const InputError& error) {
    throw InputError(intake.describe_error(error));
  }
  Json list = Json::array();
  for (const importing::RecordedGame& game : games) list.push_back(entry_of(game, reviewer));
  return {{"games", list}, {"warnings", warnings}};
}

}  // namespace jouseki::explore
