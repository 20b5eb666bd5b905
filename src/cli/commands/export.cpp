#include "export/export.h"

#include <fmt/format.h>
#include <unistd.h>

#include "base/text.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/json.h"
#include "cli/outputs.h"
#include "cluster/progress.h"
#include "jouseki/count.h"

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

std::string lengths_of(const Rule& rule) {
  std::string text;
  for (const Ending& ending : rule.endings()) {
    if (!text.empty()) text += &ending == &rule.endings().back() ? " or " : ", ";
    text += std::to_string(ending.moves());
  }
  return text;
}

void check(const Rule& rule, const exporting::FilterOptions& filter) {
  if (filter.moves && rule.ending(*filter.moves) == nullptr) {
    throw InputError(fmt::format("{} has no ending of that length; --moves can be {}",
                                 rule.to_string(), lengths_of(rule)));
  }
  if (filter.sample == 0) throw InputError("--sample needs at least 1 variant");
  if (!filter.rows) return;
  const std::uint64_t last = filter.rows->last.value_or(filter.rows->first);
  if (last < filter.rows->first) {
    throw InputError("--rows ends before it starts; A:B is the rows from A up to B");
  }
  if (!filter.moves && rule.endings().size() > 1) {
    throw InputError(fmt::format("rows count within one ending, and {} has several; add --moves {}",
                                 rule.to_string(), lengths_of(rule)));
  }
  const Ending& ending = *rule.ending(filter.moves.value_or(rule.moves()));
  if (const std::uint64_t rows = count(ending).variants; last > rows) {
    throw InputError(
        fmt::format("--rows goes past the end: {} has the rows 0:{}", ending.to_string(), rows));
  }
}

// Such as "--opening D4 --sample 100 --seed 7".
std::string describe(const exporting::FilterOptions& filter) {
  std::string text;
  if (filter.moves) text += fmt::format(" --moves {}", *filter.moves);
  if (const auto& rows = filter.rows) {
    text +=
        fmt::format(" --rows {}:{}", rows->first, rows->last ? std::to_string(*rows->last) : "");
  }
  if (filter.opening != nullptr) text += fmt::format(" --opening {}", filter.opening->code);
  if (filter.sample) text += fmt::format(" --sample {} --seed {}", *filter.sample, filter.seed);
  return text.erase(0, 1);
}

// Shows each pass of an export in turn.
class Passes {
 public:
  void show(std::string_view doing, std::uint64_t done, std::uint64_t total) {
    if (doing != doing_ || total != total_ || done < done_) {
      progress_.emplace(std::string(doing), 0, total, "row");
      doing_ = doing;
      total_ = total;
      done_ = 0;
    }
    progress_->advance(done - std::exchange(done_, done));
    progress_->show();
  }

 private:
  std::optional<cluster::Progress> progress_;
  std::string doing_;
  std::uint64_t done_ = 0;
  std::uint64_t total_ = 0;
};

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
    options.example("jouseki export free-renju --opening Kagetsu --sample 1000 -o kagetsu.sgf");
  }

  Exit run() override {
    if (seed_ && !filter_.sample) throw InputError("--seed is for a sample; add --sample N");
    filter_.seed = seed_.value_or(0);
    filter_.description = describe(filter_);
    Outputs outputs(json_);
    io::OutputFile& file = *outputs.add("-o", file_);
    const exporting::Format format = exporting::choose_format(file, format_);
    const auto source = exporting::RuleOrFile::open(source_, board_);
    for (const auto& input : source.files()) outputs.check_spares(input);
    check(source.rule(), filter_);
    const std::uint64_t variants = write(source, file, format);

    if (variants == 0) {
      fmt::print(stderr, "jouseki: the options leave no variant\n");
    } else if (variants < filter_.sample.value_or(0)) {
      fmt::print(stderr, "jouseki: the sample is all {} that there are to choose from\n",
                 with_commas(variants));
    }
    if (json_) {
      print_json({{"rule", source.rule().to_string()}, {"variants", variants}});
    } else if (!file.is_standard_output()) {
      fmt::print("Wrote {} of {} to {}.\n", counted(variants, "variant"), source.rule().to_string(),
                 printable(file_));
    }
    return Exit::done;
  }

  std::uint64_t write(const exporting::RuleOrFile& source, io::OutputFile& file,
                      exporting::Format format) const {
    Passes passes;
    exporting::OnProgress on_progress = std::bind_front(&Passes::show, &passes);
    // A bar would be drawn among the variants.
    if (file.is_standard_output() && ::isatty(STDOUT_FILENO) != 0) on_progress = nullptr;
    return export_variants(source, filter_, file, format, force_, on_progress);
  }

  std::string source_;
  std::string file_;
  std::optional<std::string> format_;
  exporting::FilterOptions filter_;
  std::optional<std::uint64_t> seed_;
  std::optional<Board> board_;
  bool force_ = false;
};

}  // namespace

std::unique_ptr<Command> make_export() { return std::make_unique<Export>(); }

}  // namespace jouseki::cli
