// What the commands that solve the opening game have in common: `playable`, `advise`,
// `repertoire` and `explore`. Each gathers scores, from files and perhaps from an engine. It
// answers from those scores alone, in the same way whether or not an engine gave any.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "cli/missing_scores.h"
#include "cli/options/engine_options.h"
#include "cli/options/game_options.h"
#include "cli/team_command.h"
#include "game/asking/prover.h"
#include "scoring/farm.h"

namespace jouseki::cli {

class GameCommand : public TeamCommand {
 protected:
  // Has a supply give the scores that the answer depends on.
  using Ask = std::function<void(const game::Supply&)>;

  // `error_help` says what --error does without an engine.
  void declare_scores(Options& options, const std::string& error_help);
  // Those options, and --time-limit.
  void declare_game(Options& options, const std::string& error_help);
  // It runs on the leader alone.
  virtual Exit answer() = 0;
  // Whether a user can have positions searched more deeply than usual. The scores of such searches
  // replace those of the files.
  virtual bool deepens() const { return false; }

  bool has_engine() const { return engine_.has_engine(); }
  // Throws InputError unless there is an engine or a file of scores.
  void require_scores() const;
  // Fills `scores_` and `trust_` from the files.
  void read_scores(std::span<const Rule> rules);
  // Adds the scores of the engine's store to those. Their origin stays that of the files.
  std::pair<engine::Settings, scoring::Store> open_store(std::span<const Rule> rules);
  int engines() const { return team_->threads(); }
  // Does both, and has the engines give what is lacking. Returns false if it was stopped before the
  // answer was settled.
  bool gather_scores(std::span<const Rule> rules, const Ask& ask);
  // Returns what solve() does. If that lacks scores, its error says how to get them.
  template <class Solve>
  auto with_advice_to_score(Solve solve) const {
    return with_scoring_hint(game_.score_files, game_.margin, solve,
                             &RateCommand::instructions_with_engine);
  }
  report::Terms terms() const;
  // Such as "a.csv, then jouseki-scores". It names no folder.
  std::string name_of_scores() const;

  GameOptions game_;
  std::optional<int> error_;
  scores::Table scores_;
  game::Trust trust_;

 private:
  Exit run() final;
  bool ask_engine(std::span<const Rule> rules, const Ask& ask);
  void ask_farm(scoring::Farm& farm, const Ask& ask);
  void merge(scores::Table stored);

  EngineOptions engine_;
  std::optional<std::string> store_;
  cluster::Team* team_ = nullptr;  // if there is an engine
  Stopwatch clock_;
  std::uint64_t asked_ = 0;
  bool was_stopped_ = false;
};

}  // namespace jouseki::cli
