#include "base/progress.h"
#include "base/units.h"
#include "cli/game_command.h"
#include "cli/hints.h"
#include "cli/missing_scores.h"
#include "cli/transcripts.h"
#include "game/analyst.h"
#include "game/asking/questions.h"
#include "import/played_under.h"
#include "protocol/wording.h"
#include "report/game/advice.h"
#include "report/game/reviews.h"
#include "report/wrap.h"
#include "rules/names.h"

namespace jouseki::cli {
namespace {

using importing::RecordedGame;

// The variants without a score that leave an answer unsure.
struct MissingScores {
  std::optional<game::Unscored> ahead;   // for the values from here on
  std::optional<game::Unscored> behind;  // for the steps so far; they include those ahead
};

// Requires a review and advice that doubt no score.
MissingScores missing_scores(const game::Game& game, const game::Review& review,
                             const game::Advice& advice) {
  MissingScores missing;
  if (!advice.is_sure()) missing.ahead = game::unscored_after(game, review.replay.state);
  const auto first = std::ranges::find_if(review.judgements, &game::Judgement::is_unsure);
  if (first != review.judgements.end()) {
    missing.behind = game::unscored_after(game, first->decision.before);
  }
  return missing;
}

void check_legal(const protocol::Machine& machine, const protocol::Record& record) {
  const protocol::Replay replay = protocol::replay(machine, record, [](const auto&) { return 1; });
  if (!replay.illegal) return;
  const auto& [number, step, objection] = *replay.illegal;
  throw InputError(illegal_step(number, step, with_hint(objection), machine.rule().board()) +
                   (replay.lacks_swaps() || replay.assumed_declaration() != nullptr
                        ? ""
                        : ' ' + what_next(machine, replay.state)));
}

class Advise : public GameCommand {
  bool collective() const override { return false; }

  void declare(Options& options) override {
    options.rule(rule_);
    options.arguments("GAME", words_, "Moves or steps, or files and folders of games; - for input",
                      Need::optional);
    options.option("--player", "NAME", player_, "Review only this player's games");
    options.option("--played-under", "NAME", played_under_,
                   "What a database calls the rule, if it has several");
    options.option("--nth", "N", nth_, "Review the N-th of many games in full");
    declare_game(options, "Give ranges for scores that may be off by E");
    declare_threads(options, "The number of engines (one for each core)");
    options.refuse_repeats({"--player", "--played-under", "--nth"});
    options.example("jouseki advise rif h8 h9 i9 i8 g9 i7 --ratings docs/examples/scores.h5");
  }

  Exit answer() override {
    const protocol::Machine machine(Rule::parse(rule_, game_.board), game_.symmetry);
    const std::vector<RecordedGame> games = read_games(machine.rule());
    check_range("--nth", nth_, games.size());
    const bool is_settled = games.size() == 1 || nth_
                                ? review_one(machine, games[nth_.value_or(1) - 1])
                                : review_many(machine, games);
    return is_settled ? Exit::done : Exit::stopped;
  }

  std::vector<RecordedGame> read_games(const Rule& rule) {
    if (words_.empty()) {
      if (player_) throw InputError("--player picks games from files; name a database or a folder");
      return {RecordedGame()};
    }
    check_one_standard_input({words_, game_.score_files.paths});
    importing::ReadOptions options =
        importing::options_for(rule, game_.score_files.encoding, game_.take_format_of_games());
    std::optional<importing::PlayerFilter> filter;
    if (player_) options.player = &filter.emplace(*player_);
    std::vector<RecordedGame> games = read_recorded_games(words_, options);
    importing::keep_games_under(rule, played_under_, games, warn);
    if (filter) player_ = filter->found();
    return games;
  }

  // Each of these two returns false if it was stopped before the answer was settled.
  bool review_one(const protocol::Machine& machine, const RecordedGame& recorded) {
    const Rule& rule = machine.rule();
    const protocol::Record& record = recorded.record;
    check_legal(machine, record);
    const bool is_settled = gather_scores({&rule, 1}, [&](const game::Supply& supply) {
      game::ask_for_review(machine, record, supply, [](const game::Judgement& judgement) {
        if (judgement.grade != game::Judgement::Grade::forced)
          say(report::judgement_text(judgement));
      });
    });
    game::Analyst analyst(rule, game_.symmetry, scores_, trust_);
    const game::Game& game = analyst.game();
    const report::ReviewedGame reviewed{recorded, analyst.reviewer().review(record)};
    const protocol::Replay& replay = reviewed.review.replay;
    const game::Advice advice = analyst.advise(replay.state, game::Lines::all);
    MissingScores missing;
    if (game.unscored() > 0 && !has_engine())
      missing = missing_scores(game, reviewed.review, advice);
    if (trust_.error > 0 && (missing.ahead || missing.behind)) {
      // A doubtful score is not a missing one, so this goes by the scores as they are.
      game::Analyst trusting(rule, game_.symmetry, scores_, {game_.margin});
      const game::Review review = trusting.reviewer().review(record);
      missing =
          missing_scores(game, review, trusting.advise(review.replay.state, game::Lines::own));
    }
    if (json_) {
      report::Json json = head_of_json(rule);
      json.update(report::advice_json(advice, replay));
      json.update(reviewed.to_json());
      json.update(commands_as_json(missing));
      print_json(json);
      return is_settled;
    }
    fmt::print("{}\n{}{}\n{}{}\n{}{}", rules::with_title(rule_, rule), reviewed.heading(),
               report::advice_board(advice, replay.state),
               reviewed.to_text(advice.options.empty() || replay.lacks_swaps()),
               report::advice_text(advice, machine, replay),
               report::wrap(report::advice_legend(advice) + terms().sentence()),
               terms().last_lines());
    print_commands(missing);
    return is_settled;
  }

  bool review_many(const protocol::Machine& machine, const std::vector<RecordedGame>& games) {
    const Rule& rule = machine.rule();
    require_scores();
    const bool is_settled = gather_scores({&rule, 1}, [&](const game::Supply& supply) {
      std::vector<protocol::Record> records(games.size());
      std::ranges::transform(games, records.begin(), &RecordedGame::record);
      game::ask_for_reviews(machine, records, supply);
    });
    const game::Game game(rule, game_.symmetry, scores_);
    game::Reviewer reviewer(game, trust_);
    report::Reviews reviews(player_);
    for (Progress progress("Reviewing", 0, games.size(), "game");
         const RecordedGame& recorded : games) {
      reviews.add({recorded, reviewer.review(recorded.record)});
      progress.advance();
      progress.show();
    }
    if (json_) {
      report::Json json = head_of_json(rule);
      json.update(reviews.to_json());
      print_json(json);
      return is_settled;
    }
    fmt::print("{}\n\n{}{}{}", rules::with_title(rule_, rule), reviews.to_text(),
               report::wrap(terms().sentence()), terms().last_lines());
    if (reviews.unjudged() > 0 && game.unscored() > 0 && !has_engine()) {
      fmt::print(
          "\nScores are missing for {}.\nAdd --engine ENGINE to ask for just those that matter.\n",
          counted(reviews.unjudged(), "game"));
    }
    return is_settled;
  }

  report::Json head_of_json(const Rule& rule) const {
    report::Json json = {{"rule", rule.to_string()}};
    json.update(terms().to_json());
    return json;
  }

  // Two commands that are given together have a folder each.
  RateCommand to_score(const game::Unscored& variants, bool second = false) const {
    return {variants, game_.score_files, game_.margin, second ? 1 : 0};
  }

  report::Json commands_as_json(const MissingScores& missing) const {
    using report::Json;
    const auto& [ahead, behind] = missing;
    const auto json_of = [](const RateCommand& rate) {
      return rate.is_practical() ? Json(rate.command()) : Json();
    };
    const Json to_judge = behind ? json_of(to_score(*behind, ahead.has_value())) : Json();
    return {{"command", ahead ? json_of(to_score(*ahead)) : to_judge},
            {"command_to_judge", to_judge}};
  }

  void print_commands(const MissingScores& missing) const {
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
  std::optional<std::string> player_;
  std::optional<std::string> played_under_;
  std::optional<std::uint64_t> nth_;
};

}  // namespace

std::unique_ptr<Command> make_advise() { return std::make_unique<Advise>(); }

}  // namespace jouseki::cli
