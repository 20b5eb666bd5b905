#include <fmt/format.h>

#include "cli/missing_scores.h"
#include "cli/options/game_options.h"
#include "cli/transcripts.h"
#include "protocol/transcript.h"
#include "protocol/wording.h"
#include "report/game/advice.h"
#include "report/wrap.h"
#include "rules/names.h"

namespace jouseki::cli {
namespace {

using game::Advice;

Json to_json(game::Range range) {
  return {{"value", range.is_sure() ? Json(game::name_of_value(range.low)) : Json()},
          {"at_least", game::name_of_value(range.low)},
          {"at_most", game::name_of_value(range.high)}};
}

Json score_of(const std::optional<game::Line>& line) {
  return line && line->score ? Json(line->score->value) : Json();
}

Json to_json(const Advice& advice, const protocol::Referee& referee) {
  const Board board = referee.machine().rule().board();
  const bool over = advice.options.empty();
  Json json = {{"position", referee.state().position.to_string()},
               {"black", name_of(referee.state().black)},
               {"to_decide", over ? Json() : Json(name_of(advice.player))}};
  json.update(to_json(advice.range));
  json["steps"] = json["mistakes"] = Json::array();
  for (const auto& [step, range, then] : advice.options) {
    Json& entry = json["steps"].emplace_back(Json{{"step", to_string(step, board)}});
    entry.update(to_json(range));
    entry["score"] = score_of(then);
  }
  for (const auto& [number, player, taken, best] : advice.mistakes) {
    json["mistakes"].push_back({{"number", number},
                                {"step", to_string(taken.step, board)},
                                {"player", name_of(player)},
                                {"best", to_string(best.step, board)}});
  }
  json.update({{"unjudged", advice.unjudged.size()},
               {"unjudged_steps", advice.unjudged},
               {"line", whole_line(advice, referee)},
               {"score", score_of(advice.line)}});
  return json;
}

// The variants without a score that leave something in some advice unsure.
struct Missing {
  std::optional<game::Unscored> ahead;   // for the values from here on
  std::optional<game::Unscored> behind;  // for the steps so far; those ahead are among them
};

game::Unscored unscored_after(const game::Game& game, const protocol::State& state) {
  game::Unscored missing{game.rule(), game.scores().files_for(game.rule()), state.position};
  if (state.picking || game.machine().finished(state)) {
    missing.moves = state.position.size() + (state.picking ? 1 : 0);
  }
  return missing;
}

// Requires advice that doubts no score.
Missing missing_from(const Advice& advice, const game::Game& game, const protocol::State& state) {
  Missing missing;
  if (!advice.is_sure()) missing.ahead = unscored_after(game, state);
  if (advice.unsure_since) missing.behind = unscored_after(game, *advice.unsure_since);
  return missing;
}

class Advise : public Command {
  void declare(Options& options) override {
    options.rule(rule_);
    options.arguments("TRANSCRIPT", words_,
                      "The steps so far, or a file that holds them; - for input",
                      Options::Need::optional);
    game_.declare(options);
    options.error(error_, "Give ranges for scores that may be off by E");
    options.example("jouseki advise rif h8 h9 i9 --ratings docs/examples/scores.h5");
  }

  Exit run() override {
    const Rule rule = Rule::parse(rule_, game_.board);
    check_one_standard_input({words_, game_.sources.paths});
    protocol::Referee referee(protocol::Machine(rule, game_.symmetry));
    if (const auto fault = words_.empty()
                               ? std::nullopt
                               : play_transcript(referee, words_, game_.sources.encoding)) {
      throw InputError(*fault + ' ' + what_next(referee.machine(), referee.state()));
    }

    const scores::Table scores = game_.read_scores({&rule, 1});
    const game::Game game(rule, game_.symmetry, scores);
    const auto advise_within = [&](int error) {
      game::Solver solver(game, true_evaluator(game, game_.margin, error));
      return game::advise(solver, referee);
    };
    const Advice advice = advise_within(error_.value_or(0));
    Missing missing;
    if (game.unscored() > 0) {
      missing = missing_from(error_ > 0 ? advise_within(0) : advice, game, referee.state());
    }
    if (json_) {
      Json json = {{"rule", rule.to_string()}};
      json.update(game_.terms_as_json(scores.origin()));
      json.update(to_json(advice, referee));
      json.update(commands_as_json(missing, advice));
      print_json(json);
      return Exit::done;
    }

    fmt::print("{}\n{}\n{}", rules::with_title(rule_, rule), to_text(advice, referee),
               wrap("Scores are for Black, where best play ends. " + game_.terms()));
    if (!game_.sources.paths.empty()) fmt::print("{}\n", scores.origin().summary());
    print_commands(missing);
    return Exit::done;
  }

  // Two commands that are given together have a folder each.
  Scoring scoring(const game::Unscored& variants, bool second = false) const {
    return {variants, game_.sources, game_.margin, second ? 1 : 0};
  }

  Json commands_as_json(const Missing& missing, const Advice& advice) const {
    const auto& [ahead, behind] = missing;
    const Json to_judge = behind ? Json(scoring(*behind, ahead.has_value()).command()) : Json();
    const Json to_judge_all = advice.too_far == 0 ? to_judge : Json();
    return {{"command", ahead ? Json(scoring(*ahead).command()) : to_judge_all},
            {"command_to_judge", to_judge}};
  }

  void print_commands(const Missing& missing) const {
    const auto& [ahead, behind] = missing;
    if (ahead) {
      fmt::print("\nScores are missing: some variants from here on may have any verdict.\n{}\n",
                 scoring(*ahead).instructions());
    }
    if (behind) {
      fmt::print("\nThe earlier steps depend on variants after {} that have no score.\n{}\n",
                 behind->after.size() == 0 ? "the start" : behind->after.to_string(),
                 scoring(*behind, ahead.has_value()).instructions());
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
