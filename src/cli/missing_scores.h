// How to get the scores that an answer lacks.
#pragma once

#include <string>

#include "base/typed_error.h"
#include "game/evaluator.h"
#include "score_files/reading.h"

namespace jouseki::cli {

struct RateCommand {
  const game::Unscored& missing;
  const score_files::Options& score_files;
  int margin;
  int folders_taken = 0;  // by other commands of the same answer

  // The command that scores just the variants that the ratings lack.
  std::string command() const;
  // False if those are far too many to score.
  bool is_practical() const;
  // That command, after a line that says where the scores go.
  std::string instructions() const;
  // For a command that takes an engine. It advises that first, and the other way if it is
  // practical.
  std::string instructions_with_engine() const;
};

// Returns what solve() does. If that finds variants unscored, its error says how to score them.
template <class Solve>
auto with_scoring_hint(const score_files::Options& score_files, int margin, Solve solve,
                       std::string (RateCommand::*hint)() const = &RateCommand::instructions) {
  try {
    return solve();
  } catch (const TypedError<game::Unscored>& error) {
    throw InputError(error.what() + ('\n' + (RateCommand{error, score_files, margin}.*hint)()));
  }
}

}  // namespace jouseki::cli
