#include "game/playable.h"

#include <fmt/format.h>

#include "base/passes.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/missing_scores.h"
#include "cli/options/game_options.h"
#include "cli/outputs.h"
#include "export/export.h"
#include "report/game/playable.h"
#include "report/html/rules_report.h"
#include "rules/covering.h"

namespace jouseki::cli {
namespace {

class Playable : public Command {
  void declare(Options& options) override {
    options.arguments("RULE", rules_, "One or more names such as rif, or rules such as 1,3,5,7,9");
    game_.declare(options);
    options.error(table_.error, "Also give bounds, for scores that may be off by E, or missing");
    options.option("--doubtful", "FILE", doubtful_,
                   "Export the variants whose scores could change the answer, for all the rules");
    options.option("-o,--output", "FILE", file_, "Export one rule's playable variants");
    options.option("--format", "F", format_,
                   "hdf5, csv, pos, offset, sgf or lib (from FILE's extension)");
    options.option("--report", "FILE.html", report_, "Write a page that compares the rules");
    options.example(
        "jouseki playable rif taraguchi-10 --ratings docs/examples/scores.h5 --error 25");
  }

  Exit run() override {
    const std::vector<Rule> rules = game_.parse_rules(rules_);
    check_options();
    Outputs outputs(json_);
    io::OutputFile* playable = outputs.add("-o", file_);
    io::OutputFile* doubtful = outputs.add("--doubtful", doubtful_);
    io::OutputFile* page = outputs.add("--report", report_);
    for (const auto& input : game_.score_files.files()) outputs.check_spares(input);
    for (const io::OutputFile* file : {playable, doubtful}) {
      if (file != nullptr) exporting::choose_format(*file, format_);
    }
    const Rule covering = doubtful != nullptr ? rule_for_doubtful(rules) : rules.front();

    scores_ = game_.read_scores(rules);
    table_.terms = game_.terms(scores_);
    for (const Rule& rule : rules) {
      const std::string name = report::short_name(rules_[table_.rows.size()], rule);
      table_.rows.push_back(
          with_scoring_hint(game_.score_files, game_.margin, [&] { return solve(name, rule); }));
    }

    if (const auto& solved = table_.rows[0].solved; solved && playable != nullptr) {
      const auto line_of = [&](Key key) { return *solved->play.line_to(key); };
      write(rules[0], {solved->play.variants(), describe("playable"), &scores_, line_of},
            *playable);
    }
    std::string written = doubtful != nullptr ? write_doubtful(covering, *doubtful) : "";
    if (page != nullptr) written += write_report(*page);
    if (json_) print_json(table_.to_json());
    if (!json_) fmt::print(outputs.for_text(), "{}{}", table_.to_text("--error E"), written);
    return Exit::done;
  }

  void check_options() const {
    game_.require_ratings(name());
    if (format_ && !file_ && !doubtful_) throw InputError("--format needs -o FILE");
    if (file_ && rules_.size() > 1) {
      throw InputError("-o exports one rule's variants; give only one rule");
    }
    if (doubtful_ && !table_.error) {
      throw InputError("--doubtful needs --error E; with 0, only missing scores are in doubt");
    }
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

  report::PlayableTable::Row solve(const std::string& name, const Rule& rule) const {
    const game::Game game(rule, game_.symmetry, scores_);
    report::PlayableTable::Row row{name, rule, game.unscored()};
    // Bounds can do without some scores. All else needs them, and says so.
    if (row.unscored == 0 || !table_.error || file_ || report_) {
      row.solved = game::solve_opening(game, game_.margin);
    }
    if (const auto& error = table_.error)
      row.bounds = game::bound_playable(game, game_.margin, *error);
    return row;
  }

  // Returns a line that says so.
  std::string write_doubtful(const Rule& covering, io::OutputFile& file) const {
    std::vector<Key> keys;
    for (const report::PlayableTable::Row& row : table_.rows) {
      keys.insert(keys.end(), row.bounds->doubtful.begin(), row.bounds->doubtful.end());
    }
    const std::string kind = fmt::format("doubtful, at an error of {},", *table_.error);
    const std::uint64_t variants =
        write(covering, {std::move(keys), describe(kind), &scores_}, file);
    return fmt::format("Wrote {} to {}.\n", counted(variants, "doubtful variant"),
                       printable(file.name().string()));
  }

  // Returns a line that says so.
  std::string write_report(io::OutputFile& file) const {
    using game::SurveyOptions;
    report::Comparison comparison{{game_.margin, game_.symmetry}, table_.error, scores_.origin()};
    Progress progress("Playing", 0,
                      table_.rows.size() * SurveyOptions::kAbilities.size() * SurveyOptions::kGames,
                      "game");
    for (const auto& [name, rule, unscored, solved, bounds] : table_.rows) {
      if (!solved) continue;
      comparison.entries.push_back(
          {name, rule, *solved, bounds ? &*bounds : nullptr,
           game::survey(rule, scores_, comparison.options, showing(progress))});
    }
    file.write_whole(report::html_report(comparison));
    return fmt::format("Wrote the report to {}.\n", printable(file.name().string()));
  }

  std::string describe(const std::string& kind) const {
    return fmt::format("the variants that are {} by {}, with a margin of {} and {} symmetry", kind,
                       game_.score_files.name(), game_.margin, name_of(game_.symmetry));
  }

  std::uint64_t write(const Rule& rule, exporting::KeyList list, io::OutputFile& file) const {
    return exporting::export_keys(rule, std::move(list), file,
                                  exporting::choose_format(file, format_));
  }

  std::vector<std::string> rules_;
  GameOptions game_;
  std::optional<std::string> file_;
  std::optional<std::string> doubtful_;
  std::optional<std::string> format_;
  std::optional<std::string> report_;
  scores::Table scores_;
  report::PlayableTable table_;
};

}  // namespace

std::unique_ptr<Command> make_playable() { return std::make_unique<Playable>(); }

}  // namespace jouseki::cli
