#include "cli/command.h"
#include "cli/missing_scores.h"
#include "cli/options/game_options.h"
#include "cli/transcripts.h"
#include "protocol/wording.h"
#include "report/game/advice.h"

namespace jouseki::cli {
namespace {

class Advise : public Command {
  void declare(Options& options) override {
    options.rule(rule_);
    options.arguments("TRANSCRIPT", words_,
                      "The steps so far, or a file that holds them; - for input", Need::optional);
    game_.declare(options);
    options.error(error_, "Give ranges for scores that may be off by E");
    options.example("jouseki advise rif h8 h9 i9 --ratings docs/examples/scores.h5");
  }

  Exit run() override {
    const Rule rule = Rule::parse(rule_, game_.board);
    check_one_standard_input({words_, game_.score_files.paths});
    protocol::Referee referee(protocol::Machine(rule, game_.symmetry));
    if (const auto fault = words_.empty()
                               ? std::nullopt
                               : play_transcript(referee, words_, game_.score_files.encoding)) {
      throw InputError(*fault + ' ' + what_next(referee.machine(), referee.state()));
    }

    const scores::Table scores = game_.read_scores({&rule, 1});
    const game::Game game(rule, game_.symmetry, scores);
    const auto advise_within = [&](int error) {
      game::Solver solver(game, true_evaluator(game, game_.margin, error));
      return game::advise(solver, referee);
    };
    const game::Advice advice = advise_within(error_.value_or(0));
    game::MissingScores missing;
    if (game.unscored() > 0) {
      missing = missing_scores(game, error_ > 0 ? advise_within(0) : advice, referee.state());
    }

    const report::Terms terms = game_.terms(scores);
    if (json_) {
      report::Json json = report::advice_json(advice, referee, terms);
      json.update(commands_as_json(missing, advice));
      print_json(json);
    } else {
      fmt::print("{}", report::advice_text(advice, referee, terms, rule_));
      print_commands(missing);
    }
    return Exit::done;
  }

  // Two commands that are given together have a folder each.
  RateCommand to_score(const game::Unscored& variants, bool second = false) const {
    return {variants, game_.score_files, game_.margin, second ? 1 : 0};
  }

  report::Json commands_as_json(const game::MissingScores& missing,
                                const game::Advice& advice) const {
    using report::Json;
    const auto& [ahead, behind] = missing;
    const Json to_judge = behind ? Json(to_score(*behind, ahead.has_value()).command()) : Json();
    const Json to_judge_all = advice.too_far == 0 ? to_judge : Json();
    return {{"command", ahead ? Json(to_score(*ahead).command()) : to_judge_all},
            {"command_to_judge", to_judge}};
  }

  void print_commands(const game::MissingScores& missing) const {
    const auto& [ahead, behind] = missing;
    if (ahead) {
      fmt::print("\nScores are missing: some variants from here on may have any verdict.\n{}\n",
                 to_score(*ahead).instructions());
    }
    if (behind) {
      fmt::print("\nThe earlier steps depend on variants after {} that have no score.\n{}\n",
                 behind->after.size() == 0 ? "the start" : behind->after.to_string(),
                 to_score(*behind, ahead.has_value()).instructions());
    }
  }

  std::string rule_;
  std::vector<std::string> words_;
  GameOptions game_;
  std::optional<int> error_;
};

}  // namespace

std::unique_ptr<Command> make_advise() { return std::make_unique<Advise>(); }

}  // namespace jouseki::cli
