#include "export/export.h"

#include <fmt/format.h>
#include <unistd.h>

#include "base/passes.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/options/selection_options.h"
#include "cli/outputs.h"
#include "rules/names.h"

namespace jouseki::cli {
namespace {

class Export : public Command {
  void declare(Options& options) override {
    options.argument("RUN|RULE", source_, "A run's folder, a result file, a store, or a rule");
    options.option("-o,--output", "FILE", file_, "The file to write, or - for standard output",
                   Need::required);
    options.option("--format", "F", format_,
                   "hdf5, csv, pos, offset, sgf or lib (from FILE's extension; pos for -)");
    selection_.declare(options);
    options.flag("--force", force_,
                 "Write even more than " + format_bytes(exporting::kMaxExportBytes));
    options.option("--board", "N", board_, "The board's size for a RULE, 5 to 15 (15)");
    options.example("jouseki export free-renju --opening Kagetsu --sample 1000 -o kagetsu.sgf");
  }

  Exit run() override {
    Outputs outputs(json_);
    io::OutputFile& file = *outputs.add("-o", file_);
    const exporting::Format format = exporting::choose_format(file, format_);
    const auto source = selection_.open(source_, board_);
    for (const auto& input : source.files()) outputs.check_spares(input);
    for (const auto& input : selection_.files()) outputs.check_spares(input);
    if (source.scored()) {
      score_files::check_ruleset(printable(source_), source.origin().ruleset,
                                 selection_.ruleset(source));
    }
    const std::uint64_t variants = write(source, file, format);

    if (variants == 0) fmt::print(stderr, "jouseki: the options leave no variant\n");
    selection_.mention_short_sample(variants);
    if (json_) {
      print_json({{"rule", source.rule().to_string()}, {"variants", variants}});
    } else if (!file.is_standard_output()) {
      fmt::print("Wrote {} of {} to {}.\n", counted(variants, "variant"),
                 rules::title_of(source_, source.rule()).value_or(source.rule().to_string()),
                 printable(file_));
      const scores::Origin scores = selection_.origin(source);
      if (!scores.layers.empty()) fmt::print("{}\n", scores.summary());
    }
    return Exit::done;
  }

  std::uint64_t write(const select::Source& source, io::OutputFile& file,
                      exporting::Format format) {
    Passes passes;
    select::OnProgress on_progress = std::bind_front(&Passes::show, &passes);
    // A bar would be drawn among the variants.
    if (file.is_standard_output() && ::isatty(STDOUT_FILENO) != 0) on_progress = nullptr;
    return export_variants(source, selection_.read(source), file, format, force_, on_progress);
  }

  std::string source_;
  std::string file_;
  std::optional<std::string> format_;
  SelectionOptions selection_;
  std::optional<Board> board_;
  bool force_ = false;
};

}  // namespace

std::unique_ptr<Command> make_export() { return std::make_unique<Export>(); }

}  // namespace jouseki::cli
