// The games in a file or a text that someone has dropped on the page.
#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <string>

#include "game/review.h"
#include "import/error_log.h"
#include "import/format.h"
#include "report/json.h"

namespace jouseki::explore {

inline constexpr std::size_t kMostGames = 5'000;

// How such files are read.
struct Intake {
  std::string encoding;
  std::optional<importing::Format> format;
  // These two add what the user could do about it.
  std::function<std::string(const importing::Warning&)> describe_warning;
  std::function<std::string(const std::exception&)> describe_error;
};

// The bytes are read as `advise` reads its standard input. Throws InputError if they hold no game,
// or too many.
report::Json games_in(const std::string& bytes, const Intake& intake, game::Reviewer& reviewer);

}  // namespace jouseki::explore
