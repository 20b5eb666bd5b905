// What to type to mend an error. The layers below say only what is wrong, with its cause as a type.
#pragma once

#include <exception>
#include <filesystem>
#include <optional>
#include <string>

#include "base/typed_error.h"
#include "game/verdicts.h"
#include "import/error_log.h"
#include "protocol/referee.h"
#include "ratings/reading.h"
#include "run/plan.h"

namespace jouseki::cli {

std::string with_hint(const std::exception& error);
// Whether the system refused to start a thread.
bool is_thread_failure(const std::exception& error);
std::string with_hint(const importing::Warning& warning);
std::string with_hint(const protocol::Objection& objection);

// Prints it on standard error, with its hint.
void warn(const importing::Warning& warning);

// The command that scores just the variants that the ratings lack.
std::string scoring_command(const game::Unscored& missing, const ratings::Sources& ratings);
// The same, after a line that says where the scores go.
std::string how_to_score(const game::Unscored& missing, const ratings::Sources& ratings);
// Returns what solve() does. If that finds variants unscored, its error says how to score them.
template <class Solve>
auto with_scoring_hint(const ratings::Sources& ratings, Solve solve) {
  try {
    return solve();
  } catch (const TypedError<game::Unscored>& error) {
    throw InputError(std::string(error.what()) + '\n' + how_to_score(error, ratings));
  }
}

// Such as "jouseki resume 'my runs/a'".
std::string resume_command(const std::filesystem::path& folder,
                           const std::string& launcher = "jouseki");
// What would make a run better, to be said before it starts.
std::optional<std::string> advice_on(const run::Plan& plan);

}  // namespace jouseki::cli
