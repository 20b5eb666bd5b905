#include "report/game/playable.h"

#include <fmt/format.h>

#include "base/passes.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/game_command.h"
#include "cli/outputs.h"
#include "export/export.h"
#include "game/asking/questions.h"
#include "report/html/rules_report.h"
#include "rules/covering.h"
#include "rules/squares.h"

namespace jouseki::cli {
namespace {

struct NamedRule {
  std::string name;
  Rule rule;
};

// Reads RULE or NAME=RULE.
NamedRule parse_named(const std::string& text, Board board) {
  const auto equals = text.rfind('=');
  const Rule rule = Rule::parse(text.substr(equals + 1), board);
  if (equals == text.npos) return {report::short_name(text, rule), rule};
  const std::string_view name = trimmed(std::string_view(text).substr(0, equals));
  if (name.empty()) throw InputError(quote(text) + " has no name before its =");
  return {printable(name), rule};
}

class Playable : public GameCommand {
  bool collective() const override { return has_engine() && TeamCommand::collective(); }

  void declare(Options& options) override {
    options.arguments("RULE", typed_rules_,
                      "One or more names such as rif, or rules such as 1,3,5,7,9. NAME=RULE gives "
                      "one a name of your own");
    declare_game(options, "Also give bounds, for scores that may be off by E, or missing");
    options.option("--depth", "K", depth_,
                   "Settle only who can force a win, and the first K moves of even play");
    options.option("--doubtful", "FILE", doubtful_,
                   "Export the variants whose scores could change the answer, for all the rules");
    options.option("-o,--output", "FILE", file_,
                   "Export one rule's playable variants, or with --depth its positions of K moves");
    options.option("--format", "F", format_,
                   "hdf5, csv, pos, offset, sgf or lib (from FILE's extension)");
    options.option("--report", "FILE.html", report_, "Write a page that compares the rules");
    declare_team(options, "The engines in each rank (its share of the node's cores)");
    options.example(
        "jouseki playable rif taraguchi-10 --ratings docs/examples/scores.h5 --error 25");
  }

  Exit answer() override {
    std::vector<std::string> names;
    for (const std::string& text : typed_rules_) {
      auto [name, rule] = parse_named(text, game_.board);
      const auto same = std::ranges::find(names, name);
      if (same != names.end() && rules_[same - names.begin()] != rule) {
        throw InputError(fmt::format("two rules have the name {}", quote(name)));
      }
      names.push_back(std::move(name));
      rules_.push_back(std::move(rule));
    }
    check_options();
    Outputs outputs(json_);
    io::OutputFile* playable = outputs.add("-o", file_);
    io::OutputFile* doubtful = outputs.add("--doubtful", doubtful_);
    io::OutputFile* page = outputs.add("--report", report_);
    for (const auto& input : game_.score_files.files()) outputs.check_spares(input);
    for (const io::OutputFile* file : {playable, doubtful}) {
      if (file != nullptr) exporting::choose_format(*file, format_);
    }
    const Rule covering = doubtful != nullptr ? rule_for_doubtful(rules_) : rules_.front();

    const bool is_settled = gather_scores(rules_, [&](const game::Supply& supply) {
      game::ask_for_best_play(rules_, game_.symmetry, depth(), supply);
    });
    table_ = {terms(), error_, trust_.enough, depth_.has_value()};
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      const auto find = [&] { return examine(rules_[i], is_settled); };
      table_.rows.push_back({names[i], with_advice_to_score(find)});
      if (rules_.size() > 1 || report_) table_.rows.back().efforts = scores_.efforts(rules_[i]);
    }

    std::string written;
    if (is_settled && playable != nullptr) write_play(table_.rows.front().found, *playable);
    if (!is_settled && playable != nullptr)
      written += fmt::format("{} is not written until it is settled.\n", printable(*file_));
    if (doubtful != nullptr) written += write_doubtful(covering, *doubtful);
    if (page != nullptr) written += write_report(*page);
    const char* advice = has_engine() ? "more --nodes with --error E checks those that matter"
                                      : "--error E gives bounds";
    if (json_) print_json(table_.to_json());
    if (!json_) fmt::print(outputs.for_text(), "{}{}", table_.to_text(advice), written);
    return is_settled ? Exit::done : Exit::stopped;
  }

  int depth() const { return depth_.value_or(kMaxMoves); }

  void check_options() const {
    require_scores();
    if (depth() < 0 || depth() > kMaxMoves) {
      throw InputError(fmt::format("--depth must be from 0 to {}", kMaxMoves));
    }
    if (format_ && !file_ && !doubtful_) throw InputError("--format needs -o FILE");
    if (file_ && rules_.size() > 1) {
      throw InputError("-o exports one rule's variants; give only one rule");
    }
    if (const int moves = rules_.front().moves();
        file_ && depth_ && (depth_ == 0 || depth_ > moves)) {
      throw InputError(fmt::format(
          "-o writes the positions of --depth moves, so that must be from 1 to {}", moves));
    }
    if (doubtful_ && !error_) {
      throw InputError("--doubtful needs --error E; with 0, only missing scores are in doubt");
    }
    if (doubtful_ && has_engine()) {
      throw InputError("--engine searches the doubtful variants itself; leave out --doubtful");
    }
    if (doubtful_ && depth_) throw InputError("--doubtful is for a whole rule; leave out --depth");
  }

  static Rule rule_for_doubtful(const std::vector<Rule>& rules) {
    try {
      return rules::covering_rule(rules);
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("--doubtful cannot put these rules in one file ({}); give them one at a time",
                      error.what()));
    }
  }

  // Bounds stand beside the figures for the scores as they are. Where there are no bounds, a figure
  // is given only if it holds within the error.
  game::Findings examine(const Rule& rule, bool has_all_it_asked_for) const {
    const game::Game game(rule, game_.symmetry, scores_);
    const bool has_bounds = error_ && !depth_ && has_all_it_asked_for;
    const bool at_face_value = has_bounds && !has_engine();
    const bool needs_scores = !has_engine() && (!error_ || file_);
    game::Findings found =
        game::examine(game, trust_, at_face_value ? game::Trust{game_.margin} : trust_, depth(),
                      needs_scores ? game::IfUnscored::refuse : game::IfUnscored::go_on);
    if (!found.is_settled() && has_all_it_asked_for) {
      if (has_engine())
        throw Error("the engine's scores do not settle " + rule.to_string() +
                    ", which is a bug in jouseki");
      if (file_)
        throw InputError(
            "-o has nothing sure to write, as scores that matter are in doubt; leave out --error");
    }
    if (has_bounds) found.bounds = game::bound_playable(game, trust_);
    return found;
  }

  void write_play(const game::Findings& found, io::OutputFile& file) const {
    const game::BestPlay& play = found.solved.play;
    const auto line_of = [&](Key key) {
      const Position* line = play.line_to(key);
      return line != nullptr ? *line : *play.line_through(key);
    };
    if (!depth_) {
      write(found.rule,
            {play.variants(), describe("variants that are playable"), &scores_, line_of}, file);
      return;
    }
    const Ending* ending = found.rule.ending(*depth_);
    const Rule first_moves(
        ending != nullptr ? *ending
                          : rules::start_of(Ending(found.rule.squares(), game_.board), *depth_));
    const std::string kind = fmt::format("positions after {} of even play under {}",
                                         counted(*depth_, "move"), found.rule.to_string());
    write(first_moves, {play.positions(*depth_), describe(kind), &scores_, line_of}, file);
  }

  // Returns a line that says so.
  std::string write_doubtful(const Rule& covering, io::OutputFile& file) const {
    std::vector<Key> keys;
    for (const auto& [name, found, efforts, survey] : table_.rows) {
      if (!found.bounds->is_listed) {
        throw InputError(
            fmt::format("{} has over {} doubtful variants, which are too many to write. "
                        "With --engine, only those that matter are searched",
                        name, with_commas(game::BestPlay::kMaxListed)));
      }
      keys.insert(keys.end(), found.bounds->doubtful.begin(), found.bounds->doubtful.end());
    }
    const std::string kind = fmt::format("variants that are doubtful, at an error of {},", *error_);
    const std::uint64_t variants =
        write(covering, {std::move(keys), describe(kind), &scores_}, file);
    return fmt::format("Wrote {} to {}.\n", counted(variants, "doubtful variant"),
                       printable(file.name().string()));
  }

  // Returns a line that says so.
  std::string write_report(io::OutputFile& file) {
    using game::SurveyOptions;
    const auto can_be_surveyed = [](const report::ComparedRule& rule) {
      return rule.found.unscored == 0 && rule.found.playable();
    };
    const std::uint64_t surveys = std::ranges::count_if(table_.rows, can_be_surveyed);
    Progress progress("Playing", 0,
                      surveys * SurveyOptions::kAbilities.size() * SurveyOptions::kGames, "game");
    for (report::ComparedRule& rule : table_.rows) {
      if (!can_be_surveyed(rule)) continue;
      rule.survey =
          game::survey(rule.found.rule, scores_, {game_.margin, game_.symmetry}, showing(progress));
    }
    file.write_whole(report::html_report(table_));
    return fmt::format("Wrote the report to {}.\n", printable(file.name().string()));
  }

  std::string describe(const std::string& kind) const {
    return fmt::format("the {} by {}, with a margin of {} and {} symmetry", kind, name_of_scores(),
                       game_.margin, name_of(game_.symmetry));
  }

  std::uint64_t write(const Rule& rule, exporting::KeyList list, io::OutputFile& file) const {
    return exporting::export_keys(rule, std::move(list), file,
                                  exporting::choose_format(file, format_));
  }

  std::vector<std::string> typed_rules_;
  std::vector<Rule> rules_;
  std::optional<int> depth_;
  std::optional<std::string> file_;
  std::optional<std::string> doubtful_;
  std::optional<std::string> format_;
  std::optional<std::string> report_;
  report::PlayableTable table_;
};

}  // namespace

std::unique_ptr<Command> make_playable() { return std::make_unique<Playable>(); }

}  // namespace jouseki::cli
