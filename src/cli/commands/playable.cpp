#include "game/playable.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/hints.h"
#include "cli/json.h"
#include "cli/outputs.h"
#include "cli/playable_table.h"
#include "export/export.h"
#include "rules/covering.h"

namespace jouseki::cli {
namespace {

class Playable : public Command {
  void declare(Options& options) override {
    options.arguments("RULE", rules_, "One or more names such as rif, or rules such as 1,3,5,7,9");
    options.ratings(sources_, "Scores for Black");
    options.margin(table_.margin);
    options.symmetry(table_.sameness, "board");
    options.option("--error", "E", table_.error,
                   "Also give bounds, for scores that may be off by E, or missing");
    options.option("--doubtful", "FILE", doubtful_,
                   "Export the variants whose scores could change the answer, for all the rules");
    options.option("-o,--output", "FILE", file_, "Export one rule's playable variants");
    options.option("--format", "F", format_,
                   "hdf5, csv, pos, offset, sgf or lib (from FILE's extension)");
    options.input_format(sources_.format,
                         "The ratings' format: csv, hdf5, db or lib (told from each)");
    options.encoding(sources_.encoding);
    options.board(board_);
    options.example(
        "jouseki playable rif taraguchi-10 --ratings docs/examples/scores.h5 --error 25");
  }

  Exit run() override {
    std::vector<Rule> rules;
    rules.reserve(rules_.size());
    for (const std::string& name : rules_) rules.push_back(Rule::parse(name, board_));
    check_options();
    Outputs outputs(json_);
    io::OutputFile* playable = outputs.add("-o", file_);
    io::OutputFile* doubtful = outputs.add("--doubtful", doubtful_);
    for (const auto& input : sources_.files()) outputs.check_spares(input);
    for (const io::OutputFile* file : {playable, doubtful}) {
      if (file != nullptr) exporting::choose_format(*file, format_);
    }
    const Rule covering = doubtful != nullptr ? rule_for_doubtful(rules) : rules.front();

    ratings_ = ratings::read_ratings(sources_, board_, table_.margin, warn);
    for (const Rule& rule : rules) {
      const std::string& name = rules_[table_.rows.size()];
      table_.rows.push_back(with_scoring_hint(sources_, [&] { return solve(name, rule); }));
    }

    if (playable != nullptr)
      write(rules[0], table_.rows[0].solved->playable, "playable", *playable);
    const std::string written = doubtful != nullptr ? write_doubtful(covering, *doubtful) : "";
    if (json_) {
      print_json(table_.to_json());
    } else {
      fmt::print(outputs.for_text(), "{}{}", table_.to_text(), written);
    }
    return Exit::done;
  }

  void check_options() const {
    if (sources_.paths.empty()) {
      throw InputError("--ratings is required\nSee 'jouseki playable --help'.");
    }
    if (format_ && !file_ && !doubtful_) throw InputError("--format needs -o FILE");
    if (file_ && rules_.size() > 1) {
      throw InputError("-o exports one rule's variants; give only one rule");
    }
    if (table_.error && table_.error < 0) throw InputError("--error cannot be negative");
    if (doubtful_ && !table_.error) {
      throw InputError("--doubtful needs --error E; with 0, only missing scores are in doubt");
    }
    check_one_standard_input({sources_.paths});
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

  PlayableTable::Row solve(const std::string& name, const Rule& rule) const {
    PlayableTable::Row row{name, rule, game::count_unscored(rule, ratings_)};
    // Bounds can do without some scores. All else needs them, and says so.
    if (row.unscored == 0 || !table_.error || file_) {
      row.solved = game::solve_opening(rule, table_.sameness, ratings_, table_.margin);
    }
    if (const auto& error = table_.error) {
      row.bounds = game::bound_playable(rule, table_.sameness, {ratings_, table_.margin, *error});
    }
    return row;
  }

  // Returns a line that says so.
  std::string write_doubtful(const Rule& covering, io::OutputFile& file) const {
    std::vector<Key> keys;
    for (const PlayableTable::Row& row : table_.rows) {
      keys.insert(keys.end(), row.bounds->doubtful.begin(), row.bounds->doubtful.end());
    }
    const std::uint64_t variants =
        write(covering, std::move(keys), fmt::format("doubtful, at an error of {},", *table_.error),
              file);
    return fmt::format("Wrote {} to {}.\n", counted(variants, "doubtful variant"),
                       printable(file.name().string()));
  }

  std::uint64_t write(const Rule& rule, std::vector<Key> keys, const std::string& kind,
                      io::OutputFile& file) const {
    const std::string description =
        fmt::format("the variants that are {} by {}, with a margin of {} and {} symmetry", kind,
                    sources_.name(), table_.margin, name_of(table_.sameness));
    return exporting::export_keys(rule, std::move(keys), description, file,
                                  exporting::choose_format(file, format_), &ratings_);
  }

  std::vector<std::string> rules_;
  ratings::Sources sources_;
  std::optional<std::string> file_;
  std::optional<std::string> doubtful_;
  std::optional<std::string> format_;
  Board board_;
  ratings::Ratings ratings_;
  PlayableTable table_;
};

}  // namespace

std::unique_ptr<Command> make_playable() { return std::make_unique<Playable>(); }

}  // namespace jouseki::cli
