#include "cli/game_command.h"
#include "cli/missing_scores.h"
#include "cli/transcripts.h"
#include "game/asking/questions.h"
#include "protocol/wording.h"
#include "report/game/advice.h"

namespace jouseki::cli {
namespace {

class Advise : public GameCommand {
  bool collective() const override { return false; }

  void declare(Options& options) override {
    options.rule(rule_);
    options.arguments("TRANSCRIPT", words_,
                      "The steps so far, or a file that holds them; - for input", Need::optional);
    declare_game(options, "Give ranges for scores that may be off by E");
    declare_threads(options, "The number of engines (one for each core)");
    options.example("jouseki advise rif h8 h9 i9 --ratings docs/examples/scores.h5");
  }

  Exit answer() override {
    const Rule rule = Rule::parse(rule_, game_.board);
    check_one_standard_input({words_, game_.score_files.paths});
    protocol::Referee referee(protocol::Machine(rule, game_.symmetry));
    if (const auto fault = words_.empty()
                               ? std::nullopt
                               : play_transcript(referee, words_, game_.score_files.encoding)) {
      throw InputError(*fault + ' ' + what_next(referee.machine(), referee.state()));
    }

    const bool is_settled = gather_scores(
        {&rule, 1}, [&](const game::Supply& supply) { game::ask_for_advice(referee, supply); });
    const game::Game game(rule, game_.symmetry, scores_);
    const game::Advice advice = game::advise(game, trust_, referee);
    game::MissingScores missing;
    if (game.unscored() > 0 && !has_engine()) {
      missing = missing_scores(
          game, error_ > 0 ? game::advise(game, {game_.margin}, referee) : advice, referee.state());
    }

    if (json_) {
      report::Json json = report::advice_json(advice, referee, terms());
      json.update(commands_as_json(missing));
      print_json(json);
    } else {
      fmt::print("{}", report::advice_text(advice, referee, terms(), rule_));
      print_commands(missing);
    }
    return is_settled ? Exit::done : Exit::stopped;
  }

  // Two commands that are given together have a folder each.
  RateCommand to_score(const game::Unscored& variants, bool second = false) const {
    return {variants, game_.score_files, game_.margin, second ? 1 : 0};
  }

  report::Json commands_as_json(const game::MissingScores& missing) const {
    using report::Json;
    const auto& [ahead, behind] = missing;
    const auto json_of = [](const RateCommand& rate) {
      return rate.is_practical() ? Json(rate.command()) : Json();
    };
    const Json to_judge = behind ? json_of(to_score(*behind, ahead.has_value())) : Json();
    return {{"command", ahead ? json_of(to_score(*ahead)) : to_judge},
            {"command_to_judge", to_judge}};
  }

  void print_commands(const game::MissingScores& missing) const {
    const auto& [ahead, behind] = missing;
    if (ahead) {
      fmt::print("\nScores are missing: some variants from here on may have any verdict.\n{}\n",
                 to_score(*ahead).instructions_with_engine());
    }
    if (behind) {
      fmt::print("\nThe earlier steps depend on variants after {} that have no score.\n{}\n",
                 behind->after.size() == 0 ? "the start" : behind->after.to_string(),
                 to_score(*behind, ahead.has_value()).instructions_with_engine());
    }
  }

  std::string rule_;
  std::vector<std::string> words_;
};

}  // namespace

std::unique_ptr<Command> make_advise() { return std::make_unique<Advise>(); }

}  // namespace jouseki::cli
