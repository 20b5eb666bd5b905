#include "base/launcher.h"
#include "base/passes.h"
#include "base/typed_error.h"
#include "cli/command.h"
#include "cli/options/selection_options.h"
#include "cli/outputs.h"
#include "report/rules/counts.h"
#include "report/rules/tally.h"
#include "rows/prefix_table.h"
#include "select/counts.h"
#include "verify/record.h"

namespace jouseki::cli {
namespace {

void check_is_csv(const io::OutputFile& file) {
  const std::filesystem::path name = file.is_gzip() ? file.name().stem() : file.name();
  const std::string extension = fold(name.extension().string());
  if (extension.empty() || extension == ".csv" || extension == ".txt") return;
  throw InputError(fmt::format("-o writes CSV, so give a name that ends in .csv, and not {}",
                               quote(file.name().string())));
}

// Only `verify` can find some faults of a tally.
void check_not_failed(const result::Reader& run) {
  for (const verify::Check& check : verify::history_of(run.path()).checks) {
    if (!check.problem) continue;
    throw result::DamagedFile(run.path(),
                              "has failed 'jouseki verify': " + printable(*check.problem));
  }
}

class Count : public Command {
  void declare(Options& options) override {
    options.argument("RULE|RUN", source_,
                     "A name such as rule-4, a rule such as 1,3,5,7,9:0,0,0,5, a run or an export");
    options.properties(by_lists_, "Tally by these");
    options.option("-o,--output", "FILE", file_, "Write the tally as CSV; - is standard output");
    options.option("--prefix-depth", "K", depth_, "Also count under each prefix of K moves");
    selection_.declare(options);
    options.option("--board", "N", board_, "The board's size for a RULE, 5 to 15 (15)");
    options.example("jouseki count '(1,3,5,7,9)-<0,0,0,5> 5-swap' --by span,gap");
  }

  Exit run() override {
    Outputs outputs(json_);
    io::OutputFile* const file = outputs.add("-o", file_);
    if (file != nullptr) check_is_csv(*file);
    const select::Source source = open();
    for (const auto& input : source.files()) outputs.check_spares(input);
    for (const auto& input : selection_.files()) outputs.check_spares(input);
    const select::FilterOptions& filter = selection_.read(source);
    if (source.selection() || filter.narrows()) chosen_ = select::description_of(source, filter);
    if (depth_ && chosen_) throw InputError("--prefix-depth counts a whole rule, and no selection");
    if (depth_) rows::check_prefix_depth(source.rule(), *depth_);
    if (depth_ && !json_ && outputs.take_standard_output()) {
      throw InputError("the prefixes and the CSV cannot both go to standard output");
    }
    by_ = properties_of(by_lists_);
    const Properties stored = source.file() != nullptr ? source.file()->tallied() : Properties();
    if (!stored.empty()) {
      check_not_failed(*source.file());
      if (by_.empty() && !chosen_) by_ = stored;
    }

    const tally::Tally tally = tally_of(source, filter);
    if (file != nullptr) file->write_whole(report::tally_csv(tally));
    if (json_) {
      print_as_json(source.rule(), tally);
    } else if (!outputs.take_standard_output()) {
      print_as_text(source.rule(), tally);
    }
    return Exit::done;
  }

  // A run that has a rule's name may be of other variants, so here the rule comes first.
  select::Source open() {
    if (const auto rule = select::rule_named(source_, board_)) return select::Source(*rule);
    return selection_.open(source_, board_);
  }

  tally::Tally tally_of(const select::Source& source, const select::FilterOptions& filter) const {
    Passes passes;
    try {
      return select::tally_of(source, filter, by_, std::bind_front(&Passes::show, &passes));
    } catch (const TypedError<select::TooManyToTally>& error) {
      if (error.by_a_run.empty()) throw;
      const Rule& rule = source.rule();
      std::vector<std::string> words = {"jouseki", "enumerate",
                                        source.file() != nullptr ? rule.to_string() : source_};
      if (rule.board() != Board())
        words.insert(words.end(), {"--board", std::to_string(rule.board().size())});
      words.insert(words.end(), {"--by", to_string(error.by_a_run), "--out", "runs/tally"});
      throw InputError(
          fmt::format("{}. Make it a run, which can stop, resume and use mpirun:\n  {}",
                      error.what(), shell_line(words)));
    }
  }

  void print_as_json(const Rule& rule, const tally::Tally& tally) const {
    report::Json answer = chosen_ ? report::selected_counts_json(rule, *chosen_, tally)
                                  : report::counts_json(rule, depth_);
    if (!by_.empty()) answer["tally"] = report::tally_json(tally);
    print_json(answer);
  }

  void print_as_text(const Rule& rule, const tally::Tally& tally) const {
    fmt::print("{}", chosen_ ? report::selected_counts_text(source_, rule, *chosen_, tally)
                             : report::counts_text(source_, rule));
    if (file_) {
      fmt::print("\nWrote the tally to {}.\n", printable(*file_));
    } else if (!by_.empty() && tally.variants() > 0) {
      fmt::print("\n{}", report::tally_text(tally));
    }
    for (const Ending& ending : rule.endings()) {
      if (depth_) report::write_prefixes(ending, *depth_, stdout);
    }
  }

  std::string source_;
  std::vector<std::string> by_lists_;
  Properties by_;
  std::optional<std::string> file_;
  std::optional<int> depth_;
  SelectionOptions selection_;
  std::optional<Board> board_;
  std::optional<std::string> chosen_;  // how the variants are chosen, unless they are a whole rule
};

}  // namespace

std::unique_ptr<Command> make_count() { return std::make_unique<Count>(); }

}  // namespace jouseki::cli
