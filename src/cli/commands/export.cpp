#include "export/export.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/json.h"

namespace jouseki::cli {
namespace {

exporting::RowRange read_range(const std::string& text) {
  const std::string folded = fold(text);
  const auto colon = folded.find(':');
  if (colon == folded.npos) {
    throw InputError(quote(text) + " is not a range such as 0:1000, which leaves out row 1000");
  }
  exporting::RowRange range;
  if (colon > 0) read_value(folded.substr(0, colon), range.first);
  if (colon + 1 < folded.size()) read_value(folded.substr(colon + 1), range.last);
  return range;
}

class Export : public Command {
  void declare(Options& options) override {
    options.argument("RUN|RULE", source_, "A run's folder, a result file, or a rule");
    options.option("-o,--output", "FILE", file_, "The file to write, or - for standard output",
                   Options::Need::required);
    options.option("--format", "F", format_,
                   "hdf5, csv, pos, offset, sgf or lib (from FILE's extension; pos for -)");
    options.option("--sample", "N", filter_.sample,
                   "N variants, chosen uniformly from what the other options leave");
    options.option("--seed", "S", seed_, "The seed of the sample (0)");
    options.custom(
        "--opening", "NAME", [&](const auto& name) { filter_.opening = &find_opening(name); },
        "Only the variants of an opening, such as D4, Kagetsu or 花月");
    options.custom(
        "--rows", "A:B", [&](const auto& text) { filter_.rows = read_range(text); },
        "Only the rows from A up to, but not including, B");
    options.option("--moves", "K", filter_.moves, "Only the ending of K moves");
    options.flag("--force", force_,
                 "Write even more than " + format_bytes(exporting::kMaxExportBytes));
    options.option("--board", "N", board_, "The board's size for a RULE, 5 to 15 (15)");
    options.json(json_);
    options.example("jouseki export free-renju --opening Kagetsu --sample 1000 -o kagetsu.sgf");
  }

  Exit run() override {
    if (seed_ && !filter_.sample) throw InputError("--seed is for a sample; add --sample N");
    filter_.seed = seed_.value_or(0);
    const exporting::Output output(file_, format_);
    if (json_ && output.is_standard_output()) {
      throw InputError("--json and -o - both want standard output; give -o a file");
    }
    const exporting::RuleOrFile source = exporting::RuleOrFile::open(source_, board_);
    const std::uint64_t variants = exporting::export_variants(source, filter_, output, force_);

    if (variants == 0) {
      fmt::print(stderr, "jouseki: the options leave no variant\n");
    } else if (variants < filter_.sample.value_or(0)) {
      fmt::print(stderr, "jouseki: the sample is all {} that there are to choose from\n",
                 with_commas(variants));
    }
    if (json_) {
      print_json({{"rule", source.rule().to_string()}, {"variants", variants}});
    } else if (!output.is_standard_output()) {
      fmt::print("Wrote {} of {} to {}.\n", counted(variants, "variant"), source.rule().to_string(),
                 printable(file_));
    }
    return Exit::done;
  }

  std::string source_;
  std::string file_;
  std::optional<std::string> format_;
  exporting::FilterOptions filter_;
  std::optional<std::uint64_t> seed_;
  std::optional<Board> board_;
  bool force_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_export() { return std::make_unique<Export>(); }

}  // namespace jouseki::cli
