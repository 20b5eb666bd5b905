#include <fmt/format.h>

#include "cli/advice_text.h"
#include "cli/game_options.h"
#include "cli/hints.h"
#include "cli/transcripts.h"
#include "cli/wrap.h"
#include "protocol/transcript.h"
#include "protocol/wording.h"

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
  json.update({{"unjudged", advice.unjudged},
               {"line", whole_line(advice, referee)},
               {"score", score_of(advice.line)}});
  return json;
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
    protocol::Referee referee(protocol::Machine(rule, game_.sameness_or_shape()));
    if (const auto fault = words_.empty()
                               ? std::nullopt
                               : play_transcript(referee, words_, game_.sources.encoding)) {
      throw InputError(*fault + ' ' + what_next(referee.machine(), referee.state()));
    }

    const ratings::Ratings ratings = game_.read_ratings();
    const game::Tree tree(rule, game_.sameness_or_shape(), ratings);
    game::Solver solver(tree, true_verdicts(tree, game_.margin, error_.value_or(0)));
    const Advice advice = game::advise(solver, referee);
    const std::optional<game::Unscored> missing = missing_scores(tree, referee.state());
    if (json_) {
      Json json = {{"rule", rule.to_string()}};
      json.update(game_.terms_as_json());
      json.update(to_json(advice, referee));
      json["command"] = missing ? Json(scoring_command(*missing, game_.sources)) : Json();
      print_json(json);
      return Exit::done;
    }

    fmt::print("{}\n{}\n{}", named(rule_, rule), to_text(advice, referee),
               wrap("Scores are for Black, where best play ends. " + game_.terms()));
    if (missing) {
      fmt::print("\nSome variants have no score, and may have any verdict.\n{}\n",
                 how_to_score(*missing, game_.sources));
    }
    return Exit::done;
  }

  // Those from here on, if they leave some value unsure.
  std::optional<game::Unscored> missing_scores(const game::Tree& tree,
                                               const protocol::State& state) const {
    if (tree.unscored() == 0) return {};
    game::Solver without_error(tree, true_verdicts(tree, game_.margin));
    if (is_sure(without_error, state)) return {};
    game::Unscored missing{tree.rule(), state.position};
    if (state.picking || tree.machine().finished(state)) {
      missing.moves = state.position.size() + (state.picking ? 1 : 0);
    }
    return missing;
  }

  std::string rule_;
  std::vector<std::string> words_;
  GameOptions game_;
  std::optional<int> error_;
};

}  // namespace

std::unique_ptr<Command> make_advise() { return std::make_unique<Advise>(); }

}  // namespace jouseki::cli
